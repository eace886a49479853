package render

import (
	"image"
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/gl/render/internal/cubemap"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

var environmentSampling = gl.Sampling{Mipmaps: true, WrapU: gl.Clamp, WrapV: gl.Clamp}

// An environmentMap is a scene.Environment on the GPU. Another goroutine filters it.
type environmentMap struct {
	*gl.Texture
	id      tables.ID
	horizon mgl32.Vec3 // the mean light from all round it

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
		e.horizon = cubemap.Horizon(e.levels)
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
// It sees one through before it starts another, so those that a game replaces sooner are skipped.
func (r *Renderer) requestEnvironment(w *world) {
	l := &w.lighting
	wanted := w.scene.Environment
	if wanted == nil || l.environmentMap != nil && l.environmentMap.Texture == nil { // it may have been released
		r.shine(l, nil)
	}
	if wanted == nil || wanted == l.environment || w.modes == 0 {
		l.coming = nil
		return
	}
	isBusy := l.coming != nil && r.assets.hasStartedOn(l.coming)
	if !isBusy || r.current.Complete || r.assets.hasStartedOn(wanted) {
		l.coming = wanted
	}
	r.assets.environment(l.coming)
	if l.environment != nil || r.current.Complete || !r.programs.hasBackground() {
		return
	}
	for v := range r.variantsWithEnvironment(w) {
		r.programs.compileInBackground(v)
	}
}

func (a *assets) hasStartedOn(source *scene.Environment) bool {
	return a.environments[private.Of(source).ID] != nil
}

// showEnvironment goes over to the one that is coming, once that would not hold up the frame.
func (r *Renderer) showEnvironment(w *world) {
	l := &w.lighting
	if l.coming == nil || !r.assets.environment(l.coming).done() {
		return
	}
	for v := range r.variantsWithEnvironment(w) {
		if r.programs.isCompiling(v) {
			return
		}
	}
	r.shine(l, l.coming)
	l.coming = nil
}

// shine replaces the environment that shines, with one that is ready or with nil.
func (r *Renderer) shine(l *worldLighting, next *scene.Environment) {
	if l.isReleased {
		r.assets.release(l.environment)
		l.isReleased = false
	}
	l.environment = next
	l.environmentMap = nil
	if next != nil {
		l.environmentMap = r.assets.environment(next)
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
