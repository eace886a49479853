package render

import (
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/scene"
)

const (
	uploadBudget = time.Millisecond // for uploads that can wait, in each frame
	chunkBytes   = 64 << 10
)

// assets knows what the GPU holds for each of a game's objects, and frees it after them.
type assets struct {
	maxSide  int
	reloader *reloader
	meshes   map[uint64]*mesh
	textures map[textureKey]*texture
	samplers map[gl.Sampling]*gl.Sampler
	owners   map[uint64]*owner
	gone     *goneList
	queue    []*upload
}

// An owner is an object of the game's, by its ID.
type owner struct {
	cleanup runtime.Cleanup
	frees   []func()
	picture uint64 // of an image
}

// A goneList takes word of unreachable objects from the collector's goroutine to the main one.
type goneList struct {
	sync.Mutex
	ids []uint64
}

func (g *goneList) add(id uint64) {
	g.Lock()
	defer g.Unlock()
	g.ids = append(g.ids, id)
}

func newAssets(maxSide int, reloader *reloader) *assets {
	return &assets{
		maxSide: maxSide, reloader: reloader, gone: &goneList{}, owners: map[uint64]*owner{},
		meshes: map[uint64]*mesh{}, textures: map[textureKey]*texture{}, samplers: map[gl.Sampling]*gl.Sampler{},
	}
}

// own has free run once object is released or unreachable. It must not refer to the object.
func own[T any](a *assets, object *T, id uint64, free func()) {
	if a.owners[id] == nil {
		a.owners[id] = &owner{cleanup: runtime.AddCleanup(object, a.gone.add, id)}
	}
	a.owners[id].frees = append(a.owners[id].frees, free)
}

func (a *assets) free(id uint64) {
	if o := a.owners[id]; o != nil {
		o.cleanup.Stop()
		for _, free := range o.frees {
			free()
		}
		delete(a.owners, id)
	}
}

func (a *assets) collect() {
	a.gone.Lock()
	ids := a.gone.ids
	a.gone.ids = nil
	a.gone.Unlock()
	for _, id := range ids {
		a.free(id)
	}
}

func (a *assets) release(asset scene.Asset) {
	switch asset := asset.(type) {
	case *scene.Image:
		for id, o := range a.owners {
			if o.picture == asset.Picture() {
				a.free(id)
			}
		}
	case *scene.Mesh:
		a.free(asset.ID())
	case *scene.Material:
		for _, m := range asset.Maps() {
			if m.Image != nil {
				a.free(m.Image.ID())
			}
		}
	case *scene.Model:
		for _, node := range asset.Nodes {
			for _, surface := range node.Surfaces {
				a.release(surface.Mesh)
				a.release(materialOr(surface.Material))
			}
		}
	}
}

// ownImage is own for an image, which is also released with any other part of its picture.
func (a *assets) ownImage(source *scene.Image, free func()) {
	own(a, source, source.ID(), free)
	a.owners[source.ID()].picture = source.Picture()
	a.reloader.watch(source.Files())
}

func (a *assets) sampler(how gl.Sampling) *gl.Sampler {
	if a.samplers[how] == nil {
		a.samplers[how] = gl.NewSampler(how)
	}
	return a.samplers[how]
}

func (a *assets) delete() {
	for id := range a.owners {
		a.free(id)
	}
	for _, sampler := range a.samplers {
		sampler.Delete()
	}
}

// An upload is work for the main thread, in steps that are each short.
type upload struct {
	steps    []func()
	prepared chan []func() // brings the steps from another goroutine
	streamed bool          // it is in the queue, and what needs it waits for it
}

func (u *upload) done() bool { return u.prepared == nil && len(u.steps) == 0 }

// step does the next step, and reports whether there was one to do.
func (u *upload) step(wait bool) bool {
	if u.prepared != nil && (wait || len(u.prepared) > 0) {
		u.steps, u.prepared = <-u.prepared, nil
	}
	if len(u.steps) == 0 {
		return false
	}
	u.steps[0]()
	u.steps[0], u.steps = nil, u.steps[1:]
	return true
}

// ready reports whether the upload is done, after doing it unless it is streamed.
func (u *upload) ready() bool {
	for !u.streamed && u.step(true) { //nolint:revive // the condition is the work
	}
	return u.done()
}

func (a *assets) stream(u *upload) {
	if !u.streamed && !u.done() {
		u.streamed, a.queue = true, append(a.queue, u)
	}
}

// upload works through the queue, to its end or that of the frame's budget.
func (a *assets) upload(all bool) {
	if len(a.queue) == 0 {
		return
	}
	start := time.Now()
	for _, u := range a.queue {
		for (all || time.Since(start) < uploadBudget) && u.step(all) { //nolint:revive // as above
		}
	}
	a.queue = slices.DeleteFunc(a.queue, (*upload).done)
}
