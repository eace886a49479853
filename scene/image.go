package scene

import (
	"image"
	"image/color"
	"math"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/raster"
	"github.com/takt-engine/takt/internal/tables"
)

// A Filter says how an image is scaled.
type Filter uint8

// The filters.
const (
	Linear  Filter = iota // smoothly
	Nearest               // in hard pixels
)

// An Image is a picture for sprites, materials and shaders, or a part of one.
type Image struct {
	imagePart
	label  *label        // nil unless it shows text
	source *canvasSource // nil unless it shows a canvas
	shape  *Shape        // nil unless it shows one
}

type imagePart = private.Part[tables.Image]

func (i *Image) data() *tables.Image { return private.Of(i) }

func newImage(bitmap *tables.Bitmap) *Image {
	i := &Image{}
	*i.data() = tables.Image{ID: tables.NewID(), Bitmap: bitmap}
	return i
}

// NewImage returns an image that holds a copy of picture. It keeps 16 bits as [LoadImage] does.
func NewImage(picture image.Image) *Image {
	b := &tables.Bitmap{ID: tables.NewID()}
	b.Set(picture)
	return newImage(b)
}

// Set replaces the picture with a copy of another, also for the images that are parts of it. It may be
// called in every frame. It panics for a canvas, and for the image of a text or a shape.
func (i *Image) Set(picture image.Image) {
	i.needOwnPixels()
	i.data().Bitmap.Set(picture)
}

// Overwrite replaces the pixels of an area with those of a picture, from that point of it on, as
// [image/draw.Draw] does with Src. It costs only as much as the area.
//
// The area counts from the image's own top left, and what lies outside the image or the picture is left
// out. All images that share those pixels change. It panics as [Image.Set] does.
func (i *Image) Overwrite(area image.Rectangle, picture image.Image, from image.Point) {
	i.needOwnPixels()
	bounds := i.data().Bounds()
	toPicture := from.Sub(area.Min)
	area = area.Intersect(image.Rectangle{Max: bounds.Size()})
	area = area.Intersect(picture.Bounds().Sub(toPicture))
	if !area.Empty() {
		i.data().Bitmap.Overwrite(area.Add(bounds.Min), picture, area.Min.Add(toPicture))
	}
}

// Pixels returns the picture with 8 bits, which must not be changed: use [Image.Set] or [Image.Overwrite].
// What it returns stays as it is, so the next of those has to make a copy. It panics for a canvas.
func (i *Image) Pixels() *image.NRGBA {
	i.needPixels()
	i.data().Bitmap.Borrow() // for good
	return i.data().Pixels()
}

// At returns a pixel with all the bits that a shader gets, such as a height in R. It counts from the
// image's own top left, and beyond an edge gives the nearest pixel. It panics for a canvas.
func (i *Image) At(x, y int) color.NRGBA64 {
	i.needPixels()
	bounds := i.data().Bounds()
	if bounds.Empty() {
		return color.NRGBA64{}
	}
	x = min(max(x, 0), bounds.Dx()-1)
	y = min(max(y, 0), bounds.Dy()-1)
	deep, isDeep := i.data().Deep()
	if !isDeep {
		return raster.Widen(i.data().Bitmap.Pixels.NRGBAAt(bounds.Min.X+x, bounds.Min.Y+y))
	}
	c := deep.Pixel(x, y)
	if deep.Channels == raster.Grey {
		return color.NRGBA64{R: c[0], G: c[0], B: c[0], A: math.MaxUint16}
	}
	return color.NRGBA64{R: c[0], G: c[1], B: c[2], A: c[3]}
}

func (i *Image) needPixels() {
	if i.source != nil {
		panic("scene: the pixels of a canvas are on the GPU, where only its views change them")
	}
}

func (i *Image) needOwnPixels() {
	i.needPixels()
	if i.data().Bitmap == square.data().Bitmap {
		panic("scene: a text or a shape has no pixels of its own to change: give its sprite another image")
	}
}
