package render

import (
	"errors"
	"fmt"
	"image"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

// An encoding is what an image's numbers mean.
type encoding uint8

const (
	plainData     encoding = iota
	colorData              // sRGB, to be read as linear light
	coveringColor          // the same, but colour counts only as far as alpha covers
)

// mapEncoding returns that of a material's map, by its place in scene.Material.Maps.
func mapEncoding(m *scene.Material, index int) encoding {
	switch mapFeature(index) {
	case colorMap:
		bitmap := private.Of(m.ColorMap.Image).Bitmap
		if m.Alpha != scene.Opaque && !bitmap.Opaque() && bitmap.Canvas == nil {
			return coveringColor
		}
		return colorData
	case emissiveMap:
		return colorData
	}
	return plainData
}

type textureKey struct {
	image    tables.ID
	encoding encoding
}

// A texture is an image on the GPU by itself, with mipmaps. Another goroutine works those out the first time.
// When the image changes, only what has changed is worked out and sent.
type texture struct {
	*gl.Texture
	key     textureKey
	version int
	bounds  image.Rectangle // of the image, within its bitmap
	format  gl.Format
	pyramid pyramid // nil from the end of the upload until the image changes

	pending chan struct{} // is closed when the pyramid is built; nil once that has been seen
	unsent  int           // levels, of which the smallest is the first to go
	row     int           // the next of that one
}

// texture returns an image or a canvas as a texture of its own, or nil while that is being streamed.
func (r *Renderer) texture(source *tables.Image, e encoding, mipmaps bool) (*gl.Texture, error) {
	if source.Bitmap.Canvas != nil {
		c, err := r.canvasCopy(source, e, mipmaps)
		if err != nil {
			return nil, err
		}
		return c.page.texture, nil
	}
	t, err := r.assets.texture(source, e)
	if err != nil || !r.assets.uploader.ready(t) {
		return nil, err
	}
	return t.Texture, nil
}

// texture returns the GPU's copy of source, which may have yet to be uploaded.
func (a *assets) texture(source *tables.Image, e encoding) (*texture, error) {
	key := textureKey{image: source.ID, encoding: e}
	t := a.textures[key]
	if t != nil && t.version == source.Bitmap.Version {
		return t, nil
	}
	if t != nil && t.fits(source) {
		if t.done() { // if it is being streamed, it catches up afterwards
			t.catchUp(source)
		}
		return t, nil
	}

	if source.Mosaic != nil {
		return nil, errors.New("text and shapes show only on sprites: for a map or a sampler, draw them on a canvas")
	}
	if err := a.checkSize(source.Bounds().Size()); err != nil {
		return nil, err
	}
	if t == nil {
		t = &texture{key: key}
		a.textures[key] = t
		a.ownImage(source, t)
	}
	t.empty(a)
	t.begin(source)
	return t, nil
}

func (a *assets) checkSize(size image.Point) error {
	if max(size.X, size.Y) > a.maxSide {
		return fmt.Errorf("an image of %dx%d is larger than the %d a side that this GPU takes: scale it down",
			size.X, size.Y, a.maxSide)
	}
	return nil
}

// fits reports whether the image still has the texture's size and format.
func (t *texture) fits(source *tables.Image) bool {
	return source.Bounds() == t.bounds && textureFormat(source, t.key.encoding) == t.format
}

func (t *texture) begin(source *tables.Image) {
	t.version = source.Bitmap.Version
	t.bounds = source.Bounds()
	t.format = textureFormat(source, t.key.encoding)
	levels := newPyramid(source, t.key.encoding)
	built := make(chan struct{})
	t.pyramid = levels
	t.pending = built

	loan := source.Bitmap.Borrow()
	go func() {
		levels.build()
		loan.End()
		close(built)
	}()
}

// catchUp sends what has changed since the texture's version.
func (t *texture) catchUp(source *tables.Image) {
	if t.pyramid == nil {
		t.pyramid = newPyramid(source, t.key.encoding)
		t.pyramid.build()
	}
	t.pyramid.follow(source)
	for changed := range source.Bitmap.Changes(t.version) {
		if area := changed.Intersect(t.bounds); !area.Empty() {
			t.pyramid.refresh(t.Texture, area.Sub(t.bounds.Min))
		}
	}
	t.version = source.Bitmap.Version
}

func (t *texture) done() bool { return t.pending == nil && t.unsent == 0 }

func (t *texture) step(wait bool) bool {
	if t.pending == nil {
		t.sendChunk()
		return true
	}
	if wait {
		<-t.pending
	}
	select {
	case <-t.pending:
		t.allocate()
		return true
	default:
		return false
	}
}

func (t *texture) allocate() {
	t.pending = nil
	t.Texture = gl.NewTexture(t.pyramid.size(), t.format, gl.AllLevels)
	t.unsent = t.Levels()
	if t.format == gl.R16 {
		t.ReadAsGrey()
	}
}

func (t *texture) sendChunk() {
	level := t.unsent - 1
	size := t.Slice(0, level).Size()
	end := min(t.row+t.pyramid.rowsIn(chunkBytes, size.X), size.Y)
	t.pyramid.send(t.Texture, level, image.Rect(0, t.row, size.X, end))
	t.row = end
	if t.row == size.Y {
		t.unsent--
		t.row = 0
	}
	if t.done() {
		t.pyramid = nil // most images never change
	}
}

// empty frees what is on the GPU, and drops what was on its way there.
func (t *texture) empty(a *assets) {
	a.uploader.cancel(t)
	if t.Texture != nil {
		t.Delete()
	}
	*t = texture{key: t.key}
}

func (t *texture) free(a *assets) {
	t.empty(a)
	delete(a.textures, t.key)
}
