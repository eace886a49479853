package render

import (
	"image"
	"runtime"
	"slices"
	"sync"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/loop"
)

// assets knows what the GPU holds for each of a game's objects, and frees it after them.
type assets struct {
	maxSide  int
	reloader *reloader
	uploader uploader
	atlas    atlas
	packer   packer

	meshes       map[tables.ID]*mesh
	textures     map[textureKey]*texture
	cells        map[tables.ID]*cell
	layers       map[tables.ID]*layer
	canvases     map[tables.ID]*canvas
	copies       map[copyKey]*canvasCopy
	environments map[tables.ID]*environmentMap
	samplers     map[gl.Sampling]*gl.Sampler

	usedCopies   []*canvasCopy // in this frame
	whiteTexture *gl.Texture

	owners map[tables.ID]*owner
	gone   *goneList
}

// A resource is something on the GPU that belongs to an object of the game's. It must not refer to that.
type resource interface{ free(*assets) }

// An owner is an object of the game's, by its ID.
type owner struct {
	cleanup   runtime.Cleanup
	resources []resource
	picture   tables.ID // the bitmap or canvas that it is, or is a part of
}

// A goneList takes word of unreachable objects from the collector's goroutine to the main one.
type goneList struct {
	sync.Mutex
	ids []tables.ID
}

func (g *goneList) add(id tables.ID) {
	g.Lock()
	defer g.Unlock()
	g.ids = append(g.ids, id)
}

func (g *goneList) take() []tables.ID {
	g.Lock()
	defer g.Unlock()
	ids := g.ids
	g.ids = nil
	return ids
}

func newAssets(maxSide int, reloader *reloader, clock loop.Clock) *assets {
	return &assets{
		maxSide:      maxSide,
		reloader:     reloader,
		uploader:     uploader{clock: clock, streamed: map[upload]bool{}},
		meshes:       map[tables.ID]*mesh{},
		textures:     map[textureKey]*texture{},
		cells:        map[tables.ID]*cell{},
		layers:       map[tables.ID]*layer{},
		canvases:     map[tables.ID]*canvas{},
		copies:       map[copyKey]*canvasCopy{},
		environments: map[tables.ID]*environmentMap{},
		samplers:     map[gl.Sampling]*gl.Sampler{},
		owners:       map[tables.ID]*owner{},
		gone:         &goneList{},
	}
}

// own has a resource freed once the object with that ID is released or unreachable.
func own[T any](a *assets, object *T, id tables.ID, r resource) *owner {
	if a.owners[id] == nil {
		a.owners[id] = &owner{cleanup: runtime.AddCleanup(object, a.gone.add, id)}
	}
	o := a.owners[id]
	o.resources = append(o.resources, r)
	return o
}

// ownImage is own for an image, which is also released with any other part of its picture.
func (a *assets) ownImage(source *tables.Image, r resource) {
	own(a, source, source.ID, r).picture = pictureOf(source)
	a.reloader.watch(source.Bitmap.Files)
	a.reloader.watch(source.Origin)
}

func pictureOf(source *tables.Image) tables.ID {
	if canvas := source.Bitmap.Canvas; canvas != nil {
		return canvas.ID
	}
	return source.Bitmap.ID
}

// free frees all that an object owns.
func (a *assets) free(id tables.ID) {
	o := a.owners[id]
	if o == nil {
		return
	}
	o.cleanup.Stop()
	for _, r := range o.resources {
		r.free(a)
	}
	delete(a.owners, id)
}

func (a *assets) freePicture(picture tables.ID) {
	for id, o := range a.owners {
		if o.picture == picture {
			a.free(id)
		}
	}
}

// collect frees what the game can no longer reach, and the packs that this leaves mostly empty.
func (a *assets) collect() {
	for _, id := range a.gone.take() {
		a.free(id)
	}
	a.packer.dropSparse(a)
}

// bind offers a texture on a unit, to be read in that way.
func (a *assets) bind(unit int, t *gl.Texture, how gl.Sampling) {
	sampler := a.samplers[how]
	if sampler == nil {
		sampler = gl.NewSampler(how)
		a.samplers[how] = sampler
	}
	t.Bind(unit)
	sampler.Bind(unit)
}

// white returns a texture to stand in for one that is missing.
func (a *assets) white() *gl.Texture {
	if a.whiteTexture == nil {
		a.whiteTexture = gl.NewTexture(image.Pt(1, 1), gl.RGBA, 1)
		a.whiteTexture.Update(0, image.Rect(0, 0, 1, 1), []byte{255, 255, 255, 255})
	}
	return a.whiteTexture
}

func (a *assets) endFrame() {
	for _, c := range a.usedCopies {
		c.used = false
	}
	a.usedCopies = slices.Delete(a.usedCopies, 0, len(a.usedCopies))
}

func (a *assets) delete() {
	for id := range a.owners {
		a.free(id)
	}
	for _, sampler := range a.samplers {
		sampler.Delete()
	}
	if a.whiteTexture != nil {
		a.whiteTexture.Delete()
	}
}
