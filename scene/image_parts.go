package scene

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// This file makes images that share the pixels of another.

// measured returns the image's data, with the size that a text or a canvas has now.
func (i *Image) measured() *tables.Image {
	switch {
	case i.label != nil:
		i.label.layOut()
	case i.source != nil:
		i.source.measure()
	}
	return i.data()
}

// Size returns the size in pixels.
func (i *Image) Size() mgl32.Vec2 { return i.measured().Size() }

// Filter returns how the image is scaled.
func (i *Image) Filter() Filter {
	if i.data().Nearest {
		return Nearest
	}
	return Linear
}

// WithFilter returns the same picture with another filter. Its parts inherit that.
func (i *Image) WithFilter(filter Filter) *Image {
	filtered := *i
	data := filtered.data()
	data.ID = tables.NewID()
	data.Nearest = filter == Nearest
	return &filtered
}

// Sub returns a part of the image, into which nothing around it bleeds. It panics unless the area
// lies within the image.
func (i *Image) Sub(area image.Rectangle) *Image {
	whole := i.measured().Bounds()
	inBitmap := area.Add(whole.Min)
	if area.Empty() || !inBitmap.In(whole) {
		panic(fmt.Sprintf("scene: a part must lie within its image, but %v is not within %v", area, whole.Size()))
	}
	part := i.WithFilter(i.Filter())
	part.data().Area = inBitmap
	return part
}

// Sheet cuts the image into cells of that size, row by row. What is left at the edges is dropped.
func (i *Image) Sheet(width, height int) []*Image {
	var cells []*Image
	whole := i.measured().Bounds()
	for y := 0; y+height <= whole.Dy(); y += height {
		for x := 0; x+width <= whole.Dx(); x += width {
			cells = append(cells, i.Sub(image.Rect(x, y, x+width, y+height)))
		}
	}
	return cells
}

// Padded returns the image with clear space around it, which takes no memory. It gives a frame that
// was trimmed its size back. Only sprites show the space.
func (i *Image) Padded(left, top, right, bottom int) *Image {
	if min(left, top, right, bottom) < 0 {
		panic("scene: the space around an image cannot be negative")
	}
	padded := i.WithFilter(i.Filter())
	padded.data().Margin = tables.Margin{Left: left, Top: top, Right: right, Bottom: bottom}
	return padded
}
