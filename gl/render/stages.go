package render

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/scene"
)

// A Stage is drawing of your own, with package gl or go-gl, at one point of each view that sees the
// frame's scene. Any of its functions may be nil. They may leave any state behind, but must not
// change the scene.
type Stage struct {
	Name string // of its GPU time in a timing; empty for "stage 1" and so on, by its place in the frame's list
	At   Point
	Tags scene.Tags // by which views show it or leave it out, as they do a layer

	// Open makes its OpenGL objects, before the first Draw. If it fails, it must free them itself.
	Open func() error
	// Draw is called for each view. It finds the view's Target bound and its State applied.
	Draw func(View) error
	// Close frees what Open made, once a frame lacks the stage or the renderer is closed.
	// A stage that comes back is opened again.
	Close func()
}

// A Point is where in a view a stage draws.
type Point uint8

// The points.
const (
	AfterOpaque  Point = iota // before blended nodes: for a sky, or anything solid
	AfterBlended              // before effects: for anything else in the world
	AfterLayers               // before the view's passes and the Screen layer; not in a mirror
	AfterPasses               // once a frame, over the whole screen, with the default view's camera
	InShadowMap               // for each shadow map, with its light as the camera: only depth counts
	BeforeViews               // once a frame, with the default view's camera: for targets and buffers of your own
)

func (p Point) isInWorld() bool { return p == AfterOpaque || p == AfterBlended }

// A View is what a stage is told of the one that is being drawn.
type View struct {
	ToClip     mgl32.Mat4 // from the 3D world
	ToCamera   mgl32.Mat4 // its first half: from the world to where the camera looks along -z
	Projection mgl32.Mat4 // and its second
	Eye        mgl32.Vec3 // where the camera is in the world

	// Target is what is drawn on: the window, a canvas, or a picture on its way to one of those.
	Target   *gl.Target
	Viewport image.Rectangle // of the target, from the bottom left
	// State has the view's scissor, the way that its front faces run and, in the world, the depth test.
	// Change a copy, and apply that.
	State gl.State
	// Linear says that colours are to be given as linear light. Otherwise they are sRGB, as shown.
	Linear bool

	// ShadowMap is the sun's, a sampler2DArrayShadow with a layer for each cascade. Read the first in whose clip
	// space a point lies, at ToShadow[layer] * position * 0.5 + 0.5. Both are nil unless the view has nodes and
	// shadows, and the stage is AfterOpaque or AfterBlended. ToShadow is valid until Draw returns.
	ShadowMap *gl.Texture
	ToShadow  []mgl32.Mat4

	Blend  float32     // how far the frame is through the last tick
	Time   float64     // the game time that it pictures, in seconds
	Source *scene.View // to tell views apart by
}

// Resume binds the view's target again, with its viewport and its state, after you have drawn on another.
func (v *View) Resume() {
	v.Target.Bind()
	gl.Viewport(v.Viewport)
	v.State.Apply()
}

// openStages brings the stages that are open up to date with those of the frame.
func (r *Renderer) openStages() error {
	wanted := r.current.Stages
	r.closeStages(wanted)
	for _, stage := range wanted {
		if stage == nil || stage.At > BeforeViews {
			panic("render: a stage cannot be nil, and its At must be one of the points named")
		}
		if slices.Contains(r.stages, stage) {
			continue
		}
		if stage.Open != nil {
			r.reset()
			err := stage.Open()
			r.reset()
			if err != nil {
				return err
			}
		}
		r.stages = append(r.stages, stage)
	}
	return nil
}

// closeStages closes, the last first, those that are not to be kept.
func (r *Renderer) closeStages(kept []*Stage) {
	for i, stage := range slices.Backward(r.stages) {
		if slices.Contains(kept, stage) {
			continue
		}
		r.stages = slices.Delete(r.stages, i, i+1)
		if stage.Close != nil {
			stage.Close()
			r.reset()
		}
	}
}

// reset gives code that is not the renderer's a clean slate, and cleans up after it.
func (r *Renderer) reset() {
	gl.Reset()
	r.state = gl.State{}
	r.surface = surface{}
}

func (r *Renderer) hasStageAt(point Point) bool {
	return slices.ContainsFunc(r.current.Stages, func(s *Stage) bool { return s.At == point })
}

func (r *Renderer) hasStagesFor(v *view) bool {
	return len(r.current.Stages) > 0 && v.Sees() == r.current.scene && !v.resolved.IsScreen
}

// hasStageInWorld reports whether any draws among a view's nodes.
func (r *Renderer) hasStageInWorld(v *view) bool {
	draws := func(s *Stage) bool { return s.At.isInWorld() && s.drawsIn(v) }
	return r.hasStagesFor(v) && slices.ContainsFunc(r.current.Stages, draws)
}

func (s *Stage) drawsIn(v *view) bool {
	switch {
	case s.Draw == nil:
		return false
	case s.At == AfterLayers:
		return v.Shows(s.Tags) && !v.Mirror.Alive()
	}
	return v.Shows(s.Tags) || !s.At.isInWorld()
}

// runStages draws those of a point, in their order, on a view's surface.
func (r *Renderer) runStages(point Point, v *view, on surface) error {
	if !r.hasStagesFor(v) {
		return nil
	}
	for i, stage := range r.current.Stages {
		if stage.At != point || !stage.drawsIn(v) {
			continue
		}
		r.lapOfStage(v, i)
		r.reset()
		r.drawOn(on)
		r.setState(v.stateAt(point))
		err := stage.Draw(r.describe(v, point))
		r.reset()
		r.drawOn(on)
		if err != nil {
			return err
		}
	}
	return nil
}

func (v *view) stateAt(point Point) gl.State {
	state := gl.State{Clockwise: v.resolved.Lens.Mirrored, PointSize: 1} // the size that raw OpenGL starts with
	switch point {
	case InShadowMap:
		state.Depth = v.shadow.depth()
		state.Clockwise = false
	case AfterOpaque, AfterBlended:
		state.Depth.Test = gl.Less
	case AfterLayers, AfterPasses, BeforeViews:
	}
	return state
}

func (r *Renderer) describe(v *view, point Point) View {
	lens := &v.resolved.Lens
	eye := lens.Placement.Col(3)
	if point == InShadowMap {
		lens = &v.shadow.lens
		eye = lens.Placement.Mul4x1(mgl32.Vec4{0, 0, lens.Distance, 1}) // for the sun, on its near plane
	}
	described := View{
		ToClip:     lens.ToClip(),
		ToCamera:   lens.Placement.Inv(),
		Projection: lens.Projection,
		Eye:        eye.Vec3(),
		Target:     r.surface.target,
		Viewport:   r.surface.area,
		State:      r.state,
		Linear:     v.linear && point.isInWorld(),
		Blend:      r.current.Blend,
		Time:       r.current.time,
		Source:     v.View,
	}
	if l := &v.lighting; len(l.cascades) > 0 && v.showsNodes && point.isInWorld() {
		for i := range l.cascades {
			l.toCascades[i] = l.cascades[i].lens.ToClip()
		}
		described.ShadowMap = v.world.lighting.sunShadows.texture
		described.ToShadow = l.toCascades[:len(l.cascades)]
	}
	return described
}
