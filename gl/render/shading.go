package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

// A shading is one use of a game's shader.
type shading struct {
	shader   *scene.Shader
	own      *scene.Uniforms // of the material, layer or effect; may be nil
	view     *view
	viewport image.Rectangle // of the view, on the target
}

// values yields the shader's, and then those that take their place.
func (s *shading) values(yield func(value tables.Uniform, isOwn bool) bool) {
	shared := private.Of(&s.shader.Uniforms)
	for i := range shared.Len() {
		if !yield(shared.At(i), false) {
			return
		}
	}
	if s.own == nil {
		return
	}
	own := private.Of(s.own)
	for i := range own.Len() {
		if !yield(own.At(i), true) {
			return
		}
	}
}

// valueOf returns what is given to a sampler.
func (s *shading) valueOf(sampler *ownSampler) (found tables.Uniform) {
	for value := range s.values {
		if value.Name != sampler.name && value.Name != sampler.alias {
			continue
		}
		if value.Type != "" {
			found.Image = value.Image
		}
		if value.HasWrap || value.Type != "" && !found.HasWrap {
			found.Wrap = value.Wrap
			found.HasWrap = value.HasWrap
		}
	}
	return found
}

// prepareShading returns a program, with the images of its shader ready. It fails for any mistake in
// the shader or its values, unless that has been reloaded: then the mistake is only a problem to show.
func (r *Renderer) prepareShading(
	kind *programKind, f features, shader *scene.Shader, own *scene.Uniforms,
) (*program, error) {
	p, err := r.programs.get(kind, f, shader)
	if err != nil || p.own == nil {
		return p, err
	}
	s := shading{shader: shader, own: own}
	samplersErr := r.prepareSamplers(p, &s) // even for a shader with a wrong value, which may still be drawn
	err = cmp.Or(checkValues(p, &s), samplersErr)
	if err == nil {
		return p, nil
	}
	return p, p.misused(private.Of(shader), err)
}

// misused returns the error with the shader's name. For one that has been reloaded it notes that instead.
func (p *program) misused(shader *tables.Shader, err error) error {
	err = fmt.Errorf("%s: %w", shader.Name(), err)
	if !p.isReloaded() {
		return err
	}
	p.misuse = err
	return nil
}

func checkValues(p *program, s *shading) error {
	data := private.Of(s.shader)
	if p.key.features&linearLight != 0 && p.key.features&ownFragment != 0 && !p.own.includesSurface {
		return errors.New(`it must #include "takt/surface.glsl" to draw linear light, ` +
			"as for effects, bloom, exposure, a tone map or a Float canvas")
	}
	for value := range s.values {
		u := p.Uniform(value.Name)
		if !u.Used() && !mentionsAll(data, value.Name) {
			return fmt.Errorf("it has no uniform %s", value.Name)
		}
		if !suits(u, &value) {
			return mismatch(u, &value)
		}
		if err := p.own.checkLength(u, &value); err != nil {
			return err
		}
	}
	return nil
}

// prepareSamplers readies the image of each.
func (r *Renderer) prepareSamplers(p *program, s *shading) error {
	if len(p.own.samplers) > ownUnits {
		return fmt.Errorf("it has %d samplers of its own, and a shader may have %d", len(p.own.samplers), ownUnits)
	}
	for i := range p.own.samplers {
		sampler := &p.own.samplers[i]
		if sampler.kind != "sampler2D" {
			return fmt.Errorf("uniform %s is a %s, and a scene's images are sampler2D", sampler.name, sampler.kind)
		}
		picture := s.valueOf(sampler).Image
		if picture == nil {
			return noImage(sampler.name)
		}
		if _, err := r.samplerTexture(picture); err != nil {
			return err
		}
	}
	return nil
}

func noImage(sampler string) error {
	cure := "SetImage"
	if channel, isShadertoys := strings.CutPrefix(sampler, "iChannel"); isShadertoys {
		cure += ", or in takt view with -channel" + channel + " FILE"
	}
	return fmt.Errorf("uniform %s is a sampler with no image: give it one with %s", sampler, cure)
}

// samplerTexture has mipmaps unless it is a canvas, for which they would be made in every frame.
func (r *Renderer) samplerTexture(picture *tables.Image) (*gl.Texture, error) {
	return r.texture(picture, plainData, picture.Bitmap.Canvas == nil)
}

// mentionsAll tells a uniform that the compiler has removed from one that is misspelt.
func mentionsAll(shader *tables.Shader, name string) bool {
	for field := range strings.SplitSeq(name, ".") {
		word, _, _ := strings.Cut(field, "[")
		if !shader.Mentions(word) {
			return false
		}
	}
	return true
}

// use draws with p from now on, with the values that prepareShading has checked.
func (r *Renderer) use(p *program, s shading) {
	p.Use()
	if p.own == nil {
		return
	}
	p.own.restore()
	r.setFrameUniforms(p.own, &s)
	for value, isOwn := range s.values {
		u := p.Uniform(value.Name)
		if !u.Used() || isSampler(u) || !suits(u, &value) {
			continue
		}
		if isOwn {
			p.own.noteOverridden(p.Program, u)
		}
		set(u, &value)
	}
	for i := range min(len(p.own.samplers), ownUnits) {
		r.bindSampler(firstOwnUnit+i, s.valueOf(&p.own.samplers[i]))
	}
}

func (r *Renderer) bindSampler(unit int, value tables.Uniform) {
	var texture *gl.Texture
	if value.Image != nil {
		texture, _ = r.samplerTexture(value.Image) // prepareShading has reported any failure
	}
	if texture == nil {
		r.assets.bind(unit, r.assets.white(), gl.Sampling{})
		return
	}
	r.assets.bind(unit, texture, gl.Sampling{
		Nearest: value.Image.Nearest,
		Mipmaps: texture.Levels() > 1,
		WrapU:   wraps[value.Wrap],
		WrapV:   wraps[value.Wrap],
	})
}

// setFrameUniforms sets those that any shader gets by declaring them.
func (r *Renderer) setFrameUniforms(own *ownUniforms, s *shading) {
	size := tables.Vector(r.surface.target.Size())
	corner := tables.Vector(s.viewport.Min)
	extent := tables.Vector(s.viewport.Size())
	cursor := r.cursorIn(s.view)

	setLeading(own.time, mgl32.Vec4{float32(s.view.world.tables.Time)})
	setLeading(own.frameTime, mgl32.Vec4{float32(r.current.length)})
	setLeading(own.resolution, size.Vec4(1, 0))
	setLeading(own.viewport, corner.Vec4(extent.Elem()))
	setLeading(own.mouse, mgl32.Vec4{corner[0] + cursor[0]*extent[0], corner[1] + cursor[1]*extent[1]})

	lens := &s.view.resolved.Lens
	if own.clipToCamera.Type() == "mat4" {
		own.clipToCamera.SetMat4(lens.Projection.Inv())
	}
	if own.cameraToWorld.Type() == "mat4" {
		own.cameraToWorld.SetMat4(lens.Placement)
	}
}

// cursorIn returns where the cursor is, in shares of a view from its bottom left.
// A canvas is taken to fill the screen.
func (r *Renderer) cursorIn(v *view) mgl32.Vec2 {
	f := &r.current
	screen := f.views[f.overlayFrom-1].resolved.Area
	onScreen := f.Cursor.Sub(tables.Vector(screen.Min))
	right := (onScreen[0]/float32(screen.Dx()) - v.Area.Left) / v.Area.Width
	down := (onScreen[1]/float32(screen.Dy()) - v.Area.Top) / v.Area.Height
	return mgl32.Vec2{right, 1 - down}
}
