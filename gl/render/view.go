package render

import (
	"image"
	"slices"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

// A view is what the renderer keeps for a scene.View.
type view struct {
	*scene.View
	resolved *tables.View[*scene.Layer]
	world    *world // that it sees
	listedIn int    // the last frame to have it

	// The plan for this frame.
	wanted            bool // it is drawn, or made ready while loading
	showsNodes        bool
	showsLines        bool
	hasWorld          bool // those, a backdrop, or a stage among them
	linear            bool // its nodes are drawn as linear light, to be tone mapped later
	onNodes, onLayers []*scene.Effect
	passes            []*scene.Shader // its own: those of the default view are the frame's
	background        scene.Color
	canvas            *canvas // nil unless it is drawn into one

	camera   visibility
	lighting viewLighting
	shadow   *shadowView // that is being drawn
	laps     lapNames
}

// plan decides which steps a view takes, and so which programs its world needs.
func (r *Renderer) plan(v *view) {
	v.wanted = v.resolved.Drawn || r.current.Complete
	v.showsNodes = !v.resolved.IsScreen && v.world.hasNodesFor(v.View)
	v.showsLines = !v.resolved.IsScreen && len(v.world.tables.TickLines)+len(v.world.tables.FrameLines) > 0
	v.hasWorld = v.showsNodes || v.showsLines || v.hasBackdrop() || r.hasStageInWorld(v)
	v.splitEffects()
	keepsLight := v.keepsLight()
	v.linear = v.hasWorld && keepsLight

	v.passes = v.Passes
	v.background = v.Background
	if v.View == &r.current.scene.View {
		v.passes = nil
		if v.Canvas == nil {
			v.background.A = scene.Black.A
		}
	}

	mayGetNodes := len(v.world.groups) == 0 && !v.resolved.IsScreen // for what is preloaded
	if v.wanted && (v.showsNodes || mayGetNodes || v.Backdrop.Environment) {
		v.world.modes.add(shownOrLinear(keepsLight))
	}
	if !v.showsNodes {
		v.camera.delete()
	}
}

// keepsLight reports whether the view needs more of its nodes than the colours that a screen shows.
func (v *view) keepsLight() bool {
	return v.hasRange() || slices.ContainsFunc(v.Effects, isForNodes) || v.Canvas != nil && canvasData(v.Canvas).Float
}

func isForNodes(effect *scene.Effect) bool { return effect != nil && !effect.OverLayers }

func (v *view) splitEffects() {
	v.onNodes = slices.Delete(v.onNodes, 0, len(v.onNodes))
	v.onLayers = slices.Delete(v.onLayers, 0, len(v.onLayers))
	for _, effect := range v.Effects {
		if v.hasWorld && isForNodes(effect) {
			v.onNodes = append(v.onNodes, effect)
		} else {
			v.onLayers = append(v.onLayers, effect)
		}
	}
}

// prepareView readies a view's layers and shaders, and finds any mistake in those.
func (r *Renderer) prepareView(v *view) error {
	if !v.wanted {
		return nil
	}
	for i := range v.resolved.Layers {
		if err := r.prepareLayer(&v.resolved.Layers[i], v); err != nil {
			return err
		}
	}
	if v.hasBackdrop() {
		if _, err := r.backdropProgram(v); err != nil {
			return err
		}
	}
	if err := r.prepareEffects(v.Effects); err != nil {
		return err
	}
	return r.preparePasses(v.passes)
}

// surfaceOn returns the view's area of a target.
func (v *view) surfaceOn(target *gl.Target) surface {
	height := target.Size().Y
	fromTheBottom := func(area image.Rectangle) image.Rectangle {
		return image.Rect(area.Min.X, height-area.Max.Y, area.Max.X, height-area.Min.Y)
	}
	return surface{target: target, area: fromTheBottom(v.resolved.Area), clip: fromTheBottom(v.resolved.Clip)}
}

// blendsOver reports whether what the view's area held shows through its background.
func (v *view) blendsOver() bool {
	return v.background.A < scene.Black.A && (v.Canvas == nil || v.Keep)
}

// drawView draws a view's picture, and runs its passes over that.
func (r *Renderer) drawView(v *view, to surface) error {
	if v.showsNodes {
		v.camera.update(v.world, newFrustum(v.resolved.Lens.ToClip()), v.View)
		r.planLighting(v)
		if err := r.drawShadows(v); err != nil {
			return err
		}
	}
	if len(v.passes) == 0 {
		return r.drawPicture(v, to, v.blendsOver())
	}

	picture, err := r.borrowFor(v, v.format())
	if err != nil {
		return err
	}
	if err := r.drawPicture(v, whole(picture), false); err != nil {
		return err
	}
	r.lapOf(v, passesLap)
	if err := r.keepDepth(v, picture, to); err != nil {
		return err
	}
	result, err := r.runPasses(v, v.passes, picture, nil)
	if err != nil {
		return err
	}
	defer r.targets.giveBack(result)
	return r.copy(copying{from: result.Texture(), to: to, blends: v.blendsOver()})
}

// drawPicture draws all of a view but its passes.
func (r *Renderer) drawPicture(v *view, to surface, blends bool) error {
	if len(v.onLayers) == 0 {
		return r.drawContent(v, to, blends)
	}
	picture, err := r.borrowFor(v, v.format())
	if err != nil {
		return err
	}
	defer r.targets.giveBack(picture)
	if err := r.drawContent(v, whole(picture), false); err != nil {
		return err
	}

	r.lapOf(v, effectsLap)
	light, err := r.targets.borrow(picture.Size(), lightFormat)
	if err != nil {
		return err
	}
	if err := r.copy(copying{from: picture.Texture(), to: whole(light), changes: fromSRGB}); err != nil {
		return err
	}
	out := copying{to: to, changes: toSRGB, blends: blends}
	if err := r.runEffects(v, v.onLayers, light, picture, out); err != nil {
		return err
	}
	return r.keepDepth(v, picture, to)
}

// drawContent draws the world, and then the layers. In a plain view both go straight to the surface.
func (r *Renderer) drawContent(v *view, to surface, blends bool) (err error) {
	switch {
	case v.linear:
		err = r.drawLinearWorld(v, to, blends)
	case r.worldSamples(v) != r.samples(v):
		err = r.drawSmoothWorld(v, to, blends)
	default:
		err = r.drawWorld(v, to, blends)
	}
	if err != nil {
		return err
	}
	return r.drawLayers(v, to)
}

// drawWorld draws the background and the nodes, with the stages among them.
func (r *Renderer) drawWorld(v *view, to surface, blends bool) error {
	if v.hasWorld {
		r.lapOf(v, opaqueLap)
	} else {
		r.lapOf(v, layersLap)
	}
	if err := r.drawBackground(v, to, blends); err != nil {
		return err
	}
	if v.showsNodes {
		r.bindLighting(v)
		r.drawOpaque(v, &v.camera, v.mode())
	}
	if err := r.drawBackdrop(v); err != nil {
		return err
	}
	if err := r.runStages(AfterOpaque, v, to); err != nil {
		return err
	}
	if err := r.drawLines(v); err != nil {
		return err
	}
	if v.showsNodes {
		r.bindLighting(v)
		r.drawBlended(v, &v.camera, v.mode())
	}
	return r.runStages(AfterBlended, v, to)
}

func (r *Renderer) drawBackground(v *view, to surface, blends bool) error {
	color := asStored(v.background)
	if v.linear {
		color = v.background.Linear()
	}
	alpha := float32(v.background.A) / 255
	color = color.Vec3().Mul(alpha).Vec4(alpha)

	var buffers gl.Buffers
	if !blends {
		buffers = gl.ColorBuffer
	}
	if v.hasWorld || v.Canvas != nil || len(v.Effects) > 0 || r.hasStagesFor(v) {
		buffers |= gl.DepthBuffer | gl.StencilBuffer
	}
	r.drawOn(to)
	if buffers != 0 {
		r.clear(buffers, color)
	}
	if blends && alpha > 0 {
		return r.fill(color)
	}
	return nil
}

// keepDepth copies the depth of a picture that was drawn aside, if anything can still read it.
func (r *Renderer) keepDepth(v *view, from *gl.Target, to surface) error {
	isForEffects := v.hasWorld && len(v.onLayers) > 0
	isForStages := r.hasStageAt(AfterLayers) || r.hasStageAt(AfterPasses)
	if v.Canvas == nil && !isForEffects && !isForStages {
		return nil
	}
	return r.copy(copying{from: from.DepthTexture(), to: to, changes: depthAsDepth, nearest: true})
}

// borrowFor returns a target of the view's size, with depth, and with as many samples as its own has.
func (r *Renderer) borrowFor(v *view, format gl.Format) (*gl.Target, error) {
	return r.targets.borrowWithDepth(v.resolved.Area.Size(), format, r.samples(v))
}

// samples returns how many a pixel has where the view is drawn.
func (r *Renderer) samples(v *view) int {
	if v.Canvas != nil {
		return canvasData(v.Canvas).Samples
	}
	return r.config.Samples
}

// format returns that of what the view draws on.
func (v *view) format() gl.Format {
	if v.Canvas == nil {
		return gl.RGBA
	}
	return canvasFormat(canvasData(v.Canvas))
}

func (v *view) mode() mode { return shownOrLinear(v.linear) }

func (v *view) delete() {
	v.camera.delete()
	v.lighting.delete()
}
