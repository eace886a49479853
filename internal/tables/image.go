package tables

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/raster"
)

// An Image is all or a part of a bitmap, and how to show it.
type Image struct {
	ID      ID
	Bitmap  *Bitmap
	Area    image.Rectangle // empty for all of the bitmap
	Nearest bool
	Disc    bool  // only the disc within is drawn
	Text    *Text // nil unless it shows text
}

// A Bitmap is the pixels that an image shares with its parts.
type Bitmap struct {
	ID      ID
	Pixels  *image.NRGBA  // nil for a canvas
	Content digest.Digest // of the pixels
	Version int           // it changes whenever they do
	Files   *Files        // nil unless it was loaded

	Deep   *raster.Raster[uint16] // the pixels again, with 16 bits; nil unless 8 are too few
	Opaque bool                   // every pixel is

	Canvas *Canvas // that holds the pixels, on the GPU
	Depth  bool    // they are that canvas's depth, and not its colour
}

// Text is how the pixels of a text lie in a sprite.
type Text struct {
	Size    mgl32.Vec2 // of the lines; the pixels may reach beyond
	Density float32    // pixels for each unit of that
}

// A Canvas is what views draw into.
type Canvas struct {
	ID      ID
	Size    mgl32.Vec2 // as an image
	Pixels  image.Point
	Float   bool
	Samples int
}

// Bounds returns the part of the bitmap that the image shows.
func (i *Image) Bounds() image.Rectangle {
	var whole image.Rectangle
	if canvas := i.Bitmap.Canvas; canvas != nil {
		whole.Max = Point(canvas.Size)
	} else {
		whole = i.Bitmap.Pixels.Rect
	}
	if i.Area.Empty() {
		return whole
	}
	return i.Area.Intersect(whole)
}

// Size returns the size that a sprite has with the image.
func (i *Image) Size() mgl32.Vec2 {
	switch {
	case i.Text != nil:
		return i.Text.Size
	case i.Bitmap.Canvas != nil && i.Area.Empty():
		return i.Bitmap.Canvas.Size
	}
	return Vector(i.Bounds().Size())
}

// Ink returns the corners of the pixels, from the top left of [Image.Size].
func (i *Image) Ink() (low, high mgl32.Vec2) {
	if i.Text == nil {
		return mgl32.Vec2{}, i.Size()
	}
	ink := i.Bitmap.Pixels.Rect
	perPixel := 1 / i.Text.Density
	return Vector(ink.Min).Mul(perPixel), Vector(ink.Max).Mul(perPixel)
}

// Pixels returns the pixels of an image that is not a canvas.
func (i *Image) Pixels() *image.NRGBA {
	if i.Area.Empty() {
		return i.Bitmap.Pixels
	}
	part, _ := i.Bitmap.Pixels.SubImage(i.Area).(*image.NRGBA)
	return part
}

// Deep returns the pixels with 16 bits, if the image has any like that.
func (i *Image) Deep() (pixels raster.Raster[uint16], found bool) {
	if i.Bitmap.Deep == nil || i.Bounds().Empty() {
		return pixels, false
	}
	return i.Bitmap.Deep.Sub(i.Bounds()), true
}

// Vector returns a point as a vector.
func Vector(p image.Point) mgl32.Vec2 { return mgl32.Vec2{float32(p.X), float32(p.Y)} }

// Point returns the one that is nearest to a vector.
func Point(v mgl32.Vec2) image.Point {
	round := func(x float32) int { return int(math.Floor(float64(x + 0.5))) }
	return image.Pt(round(v[0]), round(v[1]))
}
