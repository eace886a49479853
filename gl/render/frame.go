package render

import (
	"image"
	"maps"
	"slices"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
)

// A frame is a list of views. First all that they need is made ready, and then each is drawn.
type frame struct {
	Frame
	number int
	scene  *scene.Scene

	views       []*view  // in the order to draw them, with the overlay's last
	overlayFrom int      // in views
	worlds      []*world // that they see

	time, length float64 // the game time that it pictures, and how much has passed since the last frame
}

// beginFrame resolves the scenes, once, and lists their views.
func (r *Renderer) beginFrame(s *scene.Scene, wanted Frame) {
	r.reloader.poll()
	r.assets.collect()
	r.flight.beginFrame()
	r.assets.atlas.frame = r.flight.frame
	r.draws = 0
	r.feeder.queued = 0
	r.state = gl.Applied()
	r.surface = surface{}

	f := &r.current
	isNew := f.scene != s
	f.Frame = wanted
	f.Complete = f.Complete || isNew // a new scene is being loaded, and not yet played
	f.scene = s
	f.number = r.flight.frame
	f.views = slices.Delete(f.views, 0, len(f.views))
	f.worlds = slices.Delete(f.worlds, 0, len(f.worlds))
	r.listViews(s)
	f.overlayFrom = len(f.views)
	if f.Overlay != nil {
		r.listViews(f.Overlay)
	}
	r.dropUnlisted()

	now := private.Of(s).Tables.Time
	f.length = max(now-f.time, 0)
	if isNew {
		f.length = 0
	}
	f.time = now
}

func (r *Renderer) listViews(s *scene.Scene) {
	f := &r.current
	private.Of(s).InPlay = !f.Complete
	views, scenes := private.Of(s).Resolve(f.Blend)
	for _, seen := range scenes {
		if r.worlds[seen] == nil {
			r.worlds[seen] = newWorld(seen)
		}
		if w := r.worlds[seen]; w.listedIn != f.number {
			w.listedIn = f.number
			f.worlds = append(f.worlds, w)
		}
	}
	for _, source := range views {
		if r.views[source] == nil {
			r.views[source] = &view{View: source, resolved: private.Of(source)}
		}
		v := r.views[source]
		v.listedIn = f.number
		v.world = r.worlds[source.Sees()]
		f.views = append(f.views, v)
	}
}

// dropUnlisted frees what was kept for the views and scenes that have gone.
func (r *Renderer) dropUnlisted() {
	f := &r.current
	if len(r.views) == len(f.views) && len(r.worlds) == len(f.worlds) {
		return
	}
	maps.DeleteFunc(r.views, func(_ *scene.View, v *view) bool {
		gone := v.listedIn != f.number
		if gone {
			v.delete()
		}
		v.laps = lapNames{} // those after a view that has gone move up
		return gone
	})
	maps.DeleteFunc(r.worlds, func(_ *scene.Scene, w *world) bool {
		gone := w.listedIn != f.number
		if gone {
			w.delete()
		}
		return gone
	})
}

// prepareFrame uploads what has changed, and compiles what is new. Loading readies even what is hidden.
func (r *Renderer) prepareFrame() error {
	f := &r.current
	for _, w := range f.worlds {
		w.regroup()
		w.modes = 0
	}
	for _, v := range f.views {
		r.plan(v)
	}
	for _, w := range f.worlds {
		if err := r.serveRequests(w); err != nil {
			return err
		}
		r.requestEnvironment(w)
	}
	r.assets.uploader.work(f.Complete)

	for _, v := range f.views {
		if err := r.prepareCanvas(v); err != nil {
			return err
		}
	}
	for _, w := range f.worlds {
		r.prepareLighting(w)
		if err := r.prepareWorld(w); err != nil {
			return err
		}
	}
	r.assets.packer.send()
	for _, v := range f.views {
		if err := r.prepareView(v); err != nil {
			return err
		}
	}
	if err := r.preparePasses(f.scene.Passes); err != nil {
		return err
	}
	return r.refreshCanvasCopies()
}

func (r *Renderer) drawFrame() error {
	f := &r.current
	own := r.views[&f.scene.View]
	screen := f.views[f.overlayFrom-1]
	if err := r.runStages(BeforeViews, own, screen.surfaceOn(f.Target)); err != nil {
		return err
	}
	window := f.Target
	if len(own.Passes) > 0 {
		var err error
		window, err = r.targets.borrowWithDepth(window.Size(), gl.RGBA, r.config.Samples)
		if err != nil {
			return err
		}
	}
	covered := own.resolved.Drawn && own.Canvas == nil && own.resolved.Clip == image.Rectangle{Max: window.Size()}
	if !covered {
		r.lap(prepareLap)
		r.drawOn(whole(window))
		r.clear(gl.ColorBuffer, opaqueBlack)
	}
	if err := r.drawViews(f.views[:f.overlayFrom], window); err != nil {
		return err
	}

	if len(own.Passes) > 0 {
		r.lap(passesLap)
		if _, err := r.runPasses(screen, own.Passes, window, f.Target); err != nil {
			return err
		}
	}
	if err := r.runStages(AfterPasses, own, screen.surfaceOn(f.Target)); err != nil {
		return err
	}
	return r.drawViews(f.views[f.overlayFrom:], f.Target)
}

// drawViews draws each on its canvas, or else on the window's target.
func (r *Renderer) drawViews(views []*view, window *gl.Target) error {
	for i, v := range views {
		target := window
		if v.canvas != nil {
			target = v.canvas.target
			v.canvas.version++
		}
		if v.resolved.Drawn {
			if err := r.drawView(v, v.surfaceOn(target)); err != nil {
				return err
			}
		}
		canvasIsDone := v.canvas != nil && (i+1 == len(views) || views[i+1].canvas != v.canvas)
		if canvasIsDone {
			r.lapOf(v, copyLap)
			if err := r.refreshCanvasCopies(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Renderer) endFrame() {
	r.drawOn(whole(r.current.Target))
	r.setState(gl.State{})
	r.targets.endFrame()
	r.assets.endFrame()
	r.flight.endFrame()
}
