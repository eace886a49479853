package tables

import (
	"image"
	"sync/atomic"

	"github.com/takt-engine/takt/internal/raster"
)

// MaxDeepValues is the most values of 16 bits that a bitmap keeps: the largest image in grey, or half of it in colour.
const MaxDeepValues = 2 * 8192 * 8192

// A Bitmap is the pixels that an image shares with its parts. They are changed in place, so whoever reads
// them on another goroutine, or counts on them to stay, must [Bitmap.Borrow] them.
type Bitmap struct {
	ID      ID
	Pixels  *image.NRGBA // nil for a canvas
	Version int          // it rises whenever they change
	Files   *Files       // nil unless it was loaded

	Deep *raster.Raster[uint16] // the pixels again, with 16 bits; nil unless 8 are too few

	IsSheet atomic.Bool // a part has been cut from it

	Canvas *Canvas // that holds the pixels, on the GPU
	Depth  bool    // they are that canvas's depth, and not its colour

	borrowers *atomic.Int64 // of the memory that is in use now
	changes   changes
	summary   summary
}

// NewBitmap returns one that owns the pixels.
func NewBitmap(pixels *image.NRGBA) *Bitmap {
	b := &Bitmap{ID: NewID()}
	b.Replace(pixels, nil)
	return b
}

// A Loan keeps the memory of a bitmap's pixels as it is. A change to the bitmap then goes to a copy.
type Loan struct{ borrowers *atomic.Int64 }

// Borrow begins a loan of Pixels and Deep.
func (b *Bitmap) Borrow() Loan {
	b.borrowers.Add(1)
	return Loan{borrowers: b.borrowers}
}

// End may be called on any goroutine.
func (l Loan) End() { l.borrowers.Add(-1) }

func (b *Bitmap) isBorrowed() bool { return b.borrowers.Load() > 0 }

// Replace takes other pixels, and the same with 16 bits or nil. Neither may have gaps between its rows.
func (b *Bitmap) Replace(pixels *image.NRGBA, deep *raster.Raster[uint16]) {
	b.Pixels = pixels
	b.Deep = deep
	b.borrowers = new(atomic.Int64)
	b.changedAll()
}

func (b *Bitmap) changedAll() {
	b.Version++
	b.changes.all = b.Version
	b.summary.forget(b.Pixels.Rect)
}

// Set replaces the pixels with a copy of a picture.
func (b *Bitmap) Set(picture image.Image) {
	bounds := picture.Bounds()
	size := bounds.Size()
	pixels := b.Pixels
	deep := b.Deep
	// A picture that is not plain may be reading this bitmap.
	isReused := pixels != nil && pixels.Rect.Size() == size && !b.isBorrowed() && raster.IsPlain(picture)
	if !isReused {
		pixels = image.NewNRGBA(image.Rectangle{Max: size})
		deep = nil
	}

	raster.Copy(raster.Of(pixels), picture, bounds.Min)
	deep = copyDeep(deep, picture)
	if isReused {
		b.Deep = deep
		b.changedAll()
	} else {
		b.Replace(pixels, deep)
	}
}

// copyDeep returns the 16 bits of a picture, in spare if that fits. It returns nil if 8 bits hold all
// there is, or if there are too many.
func copyDeep(spare *raster.Raster[uint16], picture image.Image) *raster.Raster[uint16] {
	bounds := picture.Bounds()
	if !raster.IsDeep(picture, bounds) {
		return nil
	}
	channels := raster.ChannelsFor(picture, bounds)
	if !mayBeDeep(bounds.Size(), channels) {
		return nil
	}
	if spare == nil || spare.Channels != channels {
		spare = new(raster.New[uint16](bounds.Size(), channels))
	}
	raster.CopyDeep(*spare, picture, bounds.Min)
	return spare
}

func mayBeDeep(size image.Point, channels int) bool { return size.X*size.Y*channels <= MaxDeepValues }

// Overwrite copies into an area the part of a picture that starts at from. The area is not empty, and
// lies within both.
func (b *Bitmap) Overwrite(area image.Rectangle, picture image.Image, from image.Point) {
	source := image.Rectangle{Max: area.Size()}.Add(from)
	if !raster.IsPlain(picture) {
		picture = raster.Snapshot(picture, source) // it may be reading this bitmap
	}
	b.endSharing()
	if b.Deep == nil && raster.IsDeep(picture, source) {
		b.deepen()
	}

	b.summary.toggle(b, area)
	pixels := raster.Of(b.Pixels)
	raster.Copy(pixels.Sub(area), picture, from)
	switch {
	case b.Deep == nil:
	case raster.HasShorts(picture):
		b.overwriteDeep(area, picture, source)
	default:
		b.overwriteDeep(area, b.Pixels, area)
	}
	b.summary.toggle(b, area)

	b.Version++
	b.changes.stamp(area, b.Pixels.Rect.Size(), b.Version)
	b.summary.mayHaveHoles = b.summary.mayHaveHoles.Union(area)
}

// endSharing leaves memory that is borrowed to its borrowers, and goes on with a copy.
func (b *Bitmap) endSharing() {
	if !b.isBorrowed() {
		return
	}
	pixels := raster.Of(b.Pixels)
	b.Pixels = raster.NRGBA(pixels.Clone())
	if b.Deep != nil {
		b.Deep = new(b.Deep.Clone())
	}
	b.borrowers = new(atomic.Int64)
}

// deepen gives 16 bits to a bitmap of 8, unless it is too large for that.
func (b *Bitmap) deepen() {
	size := b.Pixels.Rect.Size()
	channels := raster.ChannelsFor(b.Pixels, b.Pixels.Rect)
	if mayBeDeep(size, channels) {
		b.Deep = new(raster.New[uint16](size, channels))
		raster.CopyDeep(*b.Deep, b.Pixels, image.Point{})
		b.changedAll()
	}
}

func (b *Bitmap) overwriteDeep(area image.Rectangle, picture image.Image, source image.Rectangle) {
	if b.Deep.Channels == raster.Grey && raster.ChannelsFor(picture, source) == raster.RGBA {
		b.changedAll()
		if !mayBeDeep(b.Deep.Size, raster.RGBA) {
			b.Deep = nil
			return
		}
		b.Deep = new(raster.GreyToRGBA(b.Deep))
	}
	raster.CopyDeep(b.Deep.Sub(area), picture, source.Min)
}
