// Package render draws a scene's views at a blend factor.
//
//	r, err := render.New(render.Config{}) // after window.Open
//	if err != nil {
//		return err
//	}
//	defer r.Close()
//	screen := gl.Screen(w.Pixels())
//	s.Resize(w.Size(), w.Density())
//	return r.Draw(s, render.Frame{Target: &screen, Blend: 1})
//
// The engine does this for a game. A scene can be drawn by one renderer at a time.
// It uses OpenGL only through package gl, and a [Stage] adds drawing of your own.
package render

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/scene"
)

// Config sets up a renderer.
type Config struct {
	Samples int  // a pixel, where the window's views are drawn off screen for effects or passes
	Reload  bool // images and shaders are loaded again when their files are saved

	// NodeSamples is for the nodes of views in the window, where the window itself has no Samples.
	NodeSamples int

	// Clock times the uploads that are spread over frames. Nil means the system's.
	Clock loop.Clock

	// Background is the window's method of that name. The shaders of models that are placed during
	// play are compiled there. Without it, that holds up a frame.
	Background func() (queue func(job func()), err error)
}

// A Frame says how to draw a scene once.
type Frame struct {
	Target *gl.Target
	Blend  float32
	Cursor mgl32.Vec2 // in the target's pixels from the top left, for shaders

	// Complete finishes every upload first, rather than spreading them over frames.
	Complete bool
	// Stages draw with OpenGL of their own. One that the last frame had and this one lacks is closed.
	Stages []*Stage
	// Overlay, if set, is a scene whose views are drawn over all else, as far as their backgrounds cover it.
	Overlay *scene.Scene
	// Timer, if set and begun, is split at each step of each view that has work to do, into laps with
	// names such as "main/shadows" and "view 2/opaque".
	Timer *gl.Timer
}

// A Renderer owns all that scenes need on the GPU.
type Renderer struct {
	info   gl.Info
	config Config

	// What lasts from frame to frame.
	assets   *assets
	programs *programs
	reloader *reloader
	targets  targetPool
	shapes   shapes
	lines    lines
	flight   flight
	feeder   feeder
	worlds   map[*scene.Scene]*world
	views    map[*scene.View]*view
	stages   []*Stage // that are open

	stageNames []string // for the laps of those that have none, by their index

	current frame
	surface surface  // that is being drawn on
	state   gl.State // that is applied
	draws   int
	ranges  []gl.Range // scratch
}

// New returns a renderer for the current context.
func New(config Config) (*Renderer, error) {
	info, err := gl.Init()
	if err != nil {
		return nil, err
	}
	r := &Renderer{
		info:   info,
		config: config,
		feeder: feeder{isSoftware: timing.Software(info.Renderer)},
		worlds: map[*scene.Scene]*world{},
		views:  map[*scene.View]*view{},
	}
	if config.Reload {
		r.reloader, err = newReloader()
		if err != nil {
			return nil, err
		}
	}
	clock := cmp.Or[loop.Clock](config.Clock, loop.SystemClock{})
	r.assets = newAssets(info.MaxTextureSize, r.reloader, clock)
	r.programs = newPrograms(r.assets, config.Background)
	return r, nil
}

// Info describes the driver.
func (r *Renderer) Info() gl.Info { return r.info }

// Draws returns the number of draw calls since [Renderer.Draw] last began, but for those of stages.
// One that a software renderer is given in portions counts once.
func (r *Renderer) Draws() int { return r.draws }

// Problem returns what is wrong with a file that was reloaded, until it is mended. The last good
// version is drawn meanwhile.
func (r *Renderer) Problem() error {
	if r.reloader == nil {
		return nil
	}
	return cmp.Or(r.reloader.problem(), r.programs.problem())
}

// Outdated reports whether the next frame may differ from the last with no change to the scene: uploads are
// under way, or this call has reloaded a file that was saved.
func (r *Renderer) Outdated() bool { return r.reloader.poll() || len(r.assets.uploader.queue) > 0 }

// Draw draws a whole frame, and leaves the zero [gl.State]. It fails if a shader has a mistake, an image
// is too large for the GPU, or a stage fails.
func (r *Renderer) Draw(s *scene.Scene, frame Frame) error {
	r.beginFrame(s, frame)
	r.lap(prepareLap)
	defer r.endFrame()
	if err := r.openStages(); err != nil {
		return err
	}
	if err := r.prepareFrame(); err != nil {
		return err
	}
	return r.drawFrame()
}

// Close closes the stages, and frees all that the renderer has on the GPU.
func (r *Renderer) Close() {
	r.closeStages(nil)
	r.reloader.close()
	for _, v := range r.views {
		v.delete()
	}
	for _, w := range r.worlds {
		w.delete()
	}
	r.targets.delete()
	r.shapes.delete()
	r.lines.delete()
	r.flight.delete()
	r.programs.delete()
	r.assets.delete()
}
