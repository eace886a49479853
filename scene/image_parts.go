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
	part := i.plain()
	part.data().Area = inBitmap
	part.data().Bitmap.IsSheet.Store(true)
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
	padded := i.plain()
	padded.data().Margin = tables.Margin{Left: left, Top: top, Right: right, Bottom: bottom}
	return padded
}

// NineSlice returns the image for a panel of any size: [Sprite.SetSize] stretches its middle, and leaves
// borders of those widths as they are. It panics unless they leave a middle. Only sprites keep the borders.
func (i *Image) NineSlice(left, top, right, bottom int) *Image {
	size := i.measured().Bounds().Size()
	if min(left, top, right, bottom) < 0 || left+right >= size.X || top+bottom >= size.Y {
		panic(fmt.Sprintf("scene: borders must leave a middle, but %d, %d, %d and %d leave none of %v",
			left, top, right, bottom, size))
	}
	sliced := i.plain()
	sliced.data().Form = tables.NineSlice
	sliced.data().Borders = tables.Margin{Left: left, Top: top, Right: right, Bottom: bottom}
	return sliced
}

// plain returns the same pixels, with no borders and no space around them.
func (i *Image) plain() *Image {
	if i.data().Mosaic != nil {
		panic("scene: text and shapes have no pixels to cut: draw them on a canvas first")
	}
	pixels := i.WithFilter(i.Filter())
	data := pixels.data()
	data.Form = tables.Plain
	data.Margin = tables.Margin{}
	data.Borders = tables.Margin{}
	return pixels
}
