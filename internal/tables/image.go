package tables

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/raster"
)

// An Image is all or a part of a bitmap, and how to show it.
type Image struct {
	ID      ID
	Bitmap  *Bitmap
	Area    image.Rectangle // empty for all of the bitmap
	Nearest bool
	Form    Form

	Margin  Margin  // clear space around its pixels, which counts towards its size
	Borders Margin  // of a NineSlice, in its pixels
	Mosaic  *Mosaic // nil unless it shows text or a shape

	// Origin, if set, is a file that describes the image, such as an animation's. It is watched while that is shown.
	Origin *Files
}

// A Form is how an image fills its sprite.
type Form uint8

// The forms.
const (
	Plain     Form = iota
	Box            // with smooth edges
	Disc           // only the disc within is drawn
	NineSlice      // its borders are not stretched
	Text           // it is a mosaic of glyphs
	Polygon        // it is a mosaic of facets
)

// A Margin is a width for each side.
type Margin struct{ Left, Top, Right, Bottom int }

// A Canvas is what views draw into.
type Canvas struct {
	ID      ID
	Size    mgl32.Vec2 // as an image
	Pixels  image.Point
	Float   bool
	Samples int

	Color, Depth *Image // all of each
}

// Whole returns the image of all its colour, or of all its depth.
func (c *Canvas) Whole(depth bool) *Image {
	if depth {
		return c.Depth
	}
	return c.Color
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
	if i.Mosaic != nil {
		return i.Mosaic.High.Sub(i.Mosaic.Low)
	}
	m := &i.Margin
	return i.inkSize().Add(Vector(image.Pt(m.Left+m.Right, m.Top+m.Bottom)))
}

func (i *Image) inkSize() mgl32.Vec2 {
	if i.Bitmap.Canvas != nil && i.Area.Empty() {
		return i.Bitmap.Canvas.Size
	}
	return Vector(i.Bounds().Size())
}

// Ink returns the corners of what is drawn: the pixels within their margin, or a mosaic's box.
func (i *Image) Ink() (low, high mgl32.Vec2) {
	if i.Mosaic != nil {
		return i.Mosaic.Low, i.Mosaic.High
	}
	low = Vector(image.Pt(i.Margin.Left, i.Margin.Top))
	return low, low.Add(i.inkSize())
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
