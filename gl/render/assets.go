package render

import (
	"image"
	"runtime"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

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
	layers       map[tables.ID]*layer
	canvases     map[tables.ID]*canvas
	copies       map[copyKey]*canvasCopy
	environments map[tables.ID]*environmentMap
	samplers     map[gl.Sampling]*gl.Sampler

	usedCopies   []*canvasCopy // in this frame
	whiteTexture *gl.Texture
	zeroTable    *gl.Table[mgl32.Vec4]

	owners   map[tables.ID]*owner
	imagesOf map[tables.ID]map[tables.ID]bool // the owners that are images, by their picture
	gone     *goneList
	unseen   int // bytes that the collector knows nothing of, since it was last woken
}

// A resource is something on the GPU that belongs to an object of the game's. It must not refer to that.
type resource interface{ free(*assets) }

// An owner is an object of the game's, by its ID.
type owner struct {
	cleanup   runtime.Cleanup
	resources []resource
	picture   tables.ID // for an image, the bitmap or canvas that it shows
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
		atlas:        atlas{cells: map[tables.ID]*cell{}},
		layers:       map[tables.ID]*layer{},
		canvases:     map[tables.ID]*canvas{},
		copies:       map[copyKey]*canvasCopy{},
		environments: map[tables.ID]*environmentMap{},
		samplers:     map[gl.Sampling]*gl.Sampler{},
		owners:       map[tables.ID]*owner{},
		imagesOf:     map[tables.ID]map[tables.ID]bool{},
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
	picture := pictureOf(source)
	own(a, source, source.ID, r).picture = picture
	if a.imagesOf[picture] == nil {
		a.imagesOf[picture] = map[tables.ID]bool{}
	}
	a.imagesOf[picture][source.ID] = true
	a.watch(source)
	if !source.Area.Empty() {
		a.noteUnseen(source.Area.Size())
	}
}

// watch has an image be loaded again when its files are saved.
func (a *assets) watch(source *tables.Image) {
	a.reloader.watch(source.Bitmap.Files)
	a.reloader.watch(source.Origin)
}

// noteUnseen counts a texture that may belong to a few bytes of the heap, as that of a canvas or a part does.
// Dropping those would not wake the collector, so this does.
func (a *assets) noteUnseen(size image.Point) {
	const most = 32 << 20
	a.unseen += size.X * size.Y * bytesPerPixel
	if a.unseen > most {
		a.unseen = 0
		go runtime.GC()
	}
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
	delete(a.imagesOf[o.picture], id)
	if len(a.imagesOf[o.picture]) == 0 {
		delete(a.imagesOf, o.picture)
	}
}

func (a *assets) freePicture(picture tables.ID) {
	for id := range a.imagesOf[picture] {
		a.free(id)
	}
	a.free(picture)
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

// zeros returns a table to stand in for one that is missing.
func (a *assets) zeros() *gl.Table[mgl32.Vec4] {
	if a.zeroTable == nil {
		a.zeroTable = gl.NewTable[mgl32.Vec4](gl.Float4)
		a.zeroTable.Set(make([]mgl32.Vec4, 1))
	}
	return a.zeroTable
}

func (a *assets) endFrame() {
	a.atlas.dropEmptyPages()
	for _, c := range a.usedCopies {
		c.used = false
	}
	a.usedCopies = slices.Delete(a.usedCopies, 0, len(a.usedCopies))
}

func (a *assets) delete() {
	for id := range a.owners {
		a.free(id)
	}
	a.atlas.dropEmptyPages()
	if a.zeroTable != nil {
		a.zeroTable.Delete()
	}
	for _, sampler := range a.samplers {
		sampler.Delete()
	}
	if a.whiteTexture != nil {
		a.whiteTexture.Delete()
	}
}
