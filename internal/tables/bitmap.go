package tables

import (
	"image"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/raster"
)

// A Bitmap is the pixels that an image shares with its parts.
type Bitmap struct {
	ID      ID
	Pixels  *image.NRGBA // nil for a canvas
	Version int          // it changes whenever they do
	Files   *Files       // nil unless it was loaded

	Deep *raster.Raster[uint16] // the pixels again, with 16 bits; nil unless 8 are too few

	Canvas *Canvas // that holds the pixels, on the GPU
	Depth  bool    // they are that canvas's depth, and not its colour

	content digest.Digest
	opaque  bool
}

// NewBitmap returns one that owns the pixels.
func NewBitmap(pixels *image.NRGBA) *Bitmap {
	b := &Bitmap{ID: NewID()}
	b.Replace(pixels, nil)
	return b
}

// Replace takes other pixels, and the same with 16 bits or nil.
func (b *Bitmap) Replace(pixels *image.NRGBA, deep *raster.Raster[uint16]) {
	b.Pixels = pixels
	b.Deep = deep
	b.opaque = raster.IsOpaque(pixels)
	b.content = digest.Of(pixels.Pix).Int(pixels.Rect.Dx())
	if deep != nil {
		b.content = b.content.And(digest.Of(deep.Values))
	}
	b.Version++
}

// Content returns a digest of the pixels.
func (b *Bitmap) Content() digest.Digest { return b.content }

// SetContent is for a bitmap whose pixels do not say what it shows, as those of a canvas or a shape do not.
func (b *Bitmap) SetContent(content digest.Digest) { b.content = content }

// Opaque reports whether every pixel is.
func (b *Bitmap) Opaque() bool { return b.opaque }

// ChangedSince returns an area of the pixels outside which they are as they were in an older version.
func (b *Bitmap) ChangedSince(int) image.Rectangle { return b.Pixels.Rect }
