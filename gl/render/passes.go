package render

import (
	"cmp"
	"errors"
	"image"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

// This file runs the two chains of a game's full-screen shaders: effects and passes.

var errNoShader = errors.New("a view has a pass or an effect with no shader: give it one from scene.LoadShader")

// prepareEffects compiles them, and readies their images.
func (r *Renderer) prepareEffects(effects []*scene.Effect) error {
	for _, effect := range effects {
		if effect == nil || effect.Shader == nil {
			return errNoShader
		}
		if _, err := r.prepareShading(effectKind, 0, effect.Shader, &effect.Uniforms); err != nil {
			return err
		}
	}
	return nil
}

func (r *Renderer) preparePasses(passes []*scene.Shader) error {
	for _, pass := range passes {
		if pass == nil {
			return errNoShader
		}
		if _, err := r.prepareShading(passKind, 0, pass, nil); err != nil {
			return err
		}
	}
	return nil
}

// runEffects takes a borrowed target of light, which it gives back, and copies the last effect's picture out.
func (r *Renderer) runEffects(v *view, effects []*scene.Effect, light, withDepth *gl.Target, out copying) error {
	last, lastFull := light, light
	out.from = light.Texture()
	if len(effects) > 0 {
		r.bindPicture(unitDepth, withDepth.DepthTexture(), true)
		r.bindPicture(unitFullFrame, out.from, false)
	}
	for _, effect := range effects {
		next, err := r.targets.borrow(scaled(light.Size(), cmp.Or(effect.Scale, 1)), lightFormat)
		if err != nil {
			return err
		}
		r.bindPicture(unitImage, out.from, false)
		r.drawOn(whole(next))
		shading := shading{shader: effect.Shader, own: &effect.Uniforms, view: v, viewport: r.surface.area}
		if err := r.drawFullScreen(effectKind, shading); err != nil {
			return err
		}

		out.from = next.Texture()
		if last != lastFull {
			r.targets.giveBack(last)
		}
		last = next
		if next.Size() == light.Size() {
			r.targets.giveBack(lastFull)
			lastFull = next
			r.bindPicture(unitFullFrame, out.from, false)
		}
	}
	out.nearest = last.Size() == light.Size()
	err := r.copy(out)
	r.targets.giveBack(last)
	r.targets.giveBack(lastFull)
	return err
}

func scaled(size image.Point, scale float32) image.Point {
	rounded := tables.Point(tables.Vector(size).Mul(scale))
	return image.Pt(max(rounded.X, 1), max(rounded.Y, 1))
}

// runPasses takes a borrowed target with a view's picture, and returns one that holds the last pass's.
// For the whole frame's passes, that is the final target, and the view is only an area of the picture.
func (r *Renderer) runPasses(v *view, passes []*scene.Shader, picture, final *gl.Target) (*gl.Target, error) {
	viewport := whole(picture).area
	if final != nil {
		viewport = v.surfaceOn(final).area
	}
	for i, pass := range passes {
		next := final
		if next == nil || i < len(passes)-1 {
			var err error
			next, err = r.targets.borrow(picture.Size(), v.format())
			if err != nil {
				return nil, err
			}
		}
		r.bindPicture(unitImage, picture.Texture(), false)
		r.drawOn(whole(next))
		if err := r.drawFullScreen(passKind, shading{shader: pass, view: v, viewport: viewport}); err != nil {
			return nil, err
		}
		r.targets.giveBack(picture)
		picture = next
	}
	return picture, nil
}

// drawFullScreen covers the surface with a game's shader.
func (r *Renderer) drawFullScreen(kind *programKind, s shading) error {
	p, err := r.programs.get(kind, 0, s.shader)
	if err != nil {
		return err
	}
	r.use(p, s)
	r.setState(gl.State{})
	r.drawTriangle()
	return nil
}
