package render

import (
	"image"
	"iter"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/cubemap"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

var environmentSampling = gl.Sampling{Mipmaps: true, WrapU: gl.Clamp, WrapV: gl.Clamp}

// An environmentMap is a scene.Environment on the GPU. Another goroutine filters it.
type environmentMap struct {
	*gl.Texture
	id tables.ID

	pending   chan []cubemap.Level // brings the levels, until they have come
	levels    []cubemap.Level      // that are yet to be sent, the smallest first to go
	face, row int                  // the next of that one
}

// environment returns the GPU's copy of source, which is streamed.
func (a *assets) environment(source *scene.Environment) *environmentMap {
	data := private.Of(source)
	if e := a.environments[data.ID]; e != nil {
		return e
	}
	if data.ID == 0 {
		panic("render: an Environment must come from scene.NewEnvironment or sky.Load")
	}
	levels := make(chan []cubemap.Level, 1)
	pictures := data.Pictures
	go func() { levels <- cubemap.Filter(pictures) }()

	e := &environmentMap{id: data.ID, pending: levels}
	a.environments[data.ID] = e
	own(a, data, data.ID, e)
	a.uploader.stream(e)
	return e
}

func (e *environmentMap) done() bool { return e.pending == nil && len(e.levels) == 0 }

func (e *environmentMap) step(wait bool) bool {
	switch {
	case e.pending == nil:
		e.sendChunk()
	case wait || len(e.pending) > 0:
		e.levels = <-e.pending
		e.pending = nil
		e.Texture = gl.NewCubeTexture(e.levels[0].Side, lightFormat, len(e.levels))
	default:
		return false
	}
	return true
}

func (e *environmentMap) sendChunk() {
	const floatSize = 4
	last := len(e.levels) - 1
	level := e.levels[last]
	rowLength := level.Side * cubemap.Channels
	end := min(e.row+chunkBytes/(rowLength*floatSize), level.Side)
	e.Slice(e.face, last).UpdateFloats(image.Rect(0, e.row, level.Side, end), level.Face(e.face)[e.row*rowLength:])

	e.row = end % level.Side
	if e.row == 0 {
		e.face = (e.face + 1) % gl.CubeFaces
	}
	if e.row == 0 && e.face == 0 {
		e.levels[last] = cubemap.Level{}
		e.levels = e.levels[:last]
	}
}

// sharpLevels returns how many come before the last that is not blurred.
func (e *environmentMap) sharpLevels() int { return e.Levels() - 1 - cubemap.RoughLevels }

func (e *environmentMap) free(a *assets) {
	a.uploader.cancel(e)
	if e.Texture != nil {
		e.Delete()
	}
	*e = environmentMap{id: e.id}
	delete(a.environments, e.id)
}

// requestEnvironment starts on the one that a world's scene has, with the shaders that it will need.
func (r *Renderer) requestEnvironment(w *world) {
	wanted := w.scene.Environment
	if wanted == nil || w.modes == 0 {
		return
	}
	r.assets.environment(wanted)
	if w.lighting.environment != nil || r.current.Complete || !r.programs.hasBackground() {
		return
	}
	for v := range r.variantsWithEnvironment(w) {
		r.programs.compileInBackground(v)
	}
}

// showEnvironment goes over to the scene's own, once that would not hold up the frame.
func (r *Renderer) showEnvironment(w *world) {
	l := &w.lighting
	wanted := w.scene.Environment
	if wanted == nil || l.environmentMap != nil && l.environmentMap.Texture == nil { // it may have been released
		l.environment = nil
		l.environmentMap = nil
	}
	if wanted == nil || wanted == l.environment || w.modes == 0 {
		return
	}
	next := r.assets.environment(wanted)
	ready := next.done()
	for v := range r.variantsWithEnvironment(w) {
		ready = ready && !r.programs.isCompiling(v)
	}
	if ready {
		l.environment = wanted
		l.environmentMap = next
	}
}

// variantsWithEnvironment yields those of Takt's own programs that a world would need with one.
func (r *Renderer) variantsWithEnvironment(w *world) iter.Seq[variant] {
	return func(yield func(variant) bool) {
		for _, v := range r.current.views {
			if v.world == w && v.Backdrop.Environment && !yield(v.backdropVariant(environment)) {
				return
			}
		}
		for _, g := range w.groups {
			if g.recipe.shader != nil || !g.recipe.drawn || g.recipe.features&unlit != 0 {
				continue
			}
			for mode := range w.modes.all {
				if !yield(mode.variant(g.recipe.features|environment, nil)) {
					return
				}
			}
		}
	}
}
