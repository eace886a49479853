package render

import (
	"fmt"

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
	premultiplied          // sRGB times alpha, as sprites are blended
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

// A texture is an image on the GPU by itself, with mipmaps. Another goroutine works those out.
type texture struct {
	*gl.Texture
	key     textureKey
	version int

	pending chan pyramid // brings the levels, until they have come
	levels  []level      // that are yet to be sent, the smallest first to go
	row     int          // the next of that one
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
	pixels := source.Pixels()
	if size := pixels.Rect.Size(); max(size.X, size.Y) > a.maxSide {
		return nil, fmt.Errorf("an image of %dx%d is larger than the %d a side that this GPU takes: scale it down",
			size.X, size.Y, a.maxSide)
	}
	if t == nil {
		t = &texture{key: key}
		a.textures[key] = t
		a.ownImage(source, t)
	}
	t.empty(a)
	levels := make(chan pyramid, 1)
	t.pending = levels
	t.version = source.Bitmap.Version
	if deep, isDeep := source.Deep(); isDeep && e == plainData {
		go func() { levels <- deepMipmaps(deep) }()
	} else {
		go func() { levels <- mipmaps(pixels, e) }()
	}
	return t, nil
}

func (t *texture) done() bool { return t.pending == nil && len(t.levels) == 0 }

func (t *texture) step(wait bool) bool {
	switch {
	case t.pending == nil:
		t.sendChunk()
	case wait || len(t.pending) > 0:
		t.allocate()
	default:
		return false
	}
	return true
}

func (t *texture) allocate() {
	made := <-t.pending
	t.pending = nil
	t.levels = made.levels
	t.Texture = gl.NewTexture(made.size, made.format, len(t.levels))
	if made.format == gl.R16 {
		t.ReadAsGrey()
	}
}

func (t *texture) sendChunk() {
	last := len(t.levels) - 1
	to := t.Slice(0, last)
	t.row = t.levels[last].sendChunk(to, t.row)
	if t.row == to.Size().Y {
		t.levels[last] = nil
		t.levels = t.levels[:last]
		t.row = 0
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
