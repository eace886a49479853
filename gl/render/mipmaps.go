package render

import (
	"image"
	"slices"
	"unsafe"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/raster"
	"github.com/takt-engine/takt/internal/tables"
)

const (
	bytesPerPixel   = 4
	levelStripBytes = 1 << 20 // the most of a level that is copied at a time
)

// A pyramid is a picture and its halvings down to one pixel. The picture is the image's own memory.
type pyramid interface {
	size() image.Point
	// rowsIn returns how many rows of that width make about so many bytes.
	rowsIn(bytes, width int) int
	// build works out all the mipmaps. It needs no context.
	build()
	// send copies an area of one level to the texture.
	send(to *gl.Texture, level int, area image.Rectangle)
	// follow turns to the memory that the image's pixels are in now.
	follow(source *tables.Image)
	// refresh works out and sends all that an area of the picture has a share in.
	refresh(to *gl.Texture, area image.Rectangle)
}

// textureFormat returns that of an image's texture.
func textureFormat(source *tables.Image, e encoding) gl.Format {
	deep, isDeep := source.Deep()
	switch {
	case e == colorData || e == coveringColor:
		return gl.SRGB
	case !isDeep:
		return gl.RGBA
	case deep.Channels == raster.Grey:
		return gl.R16
	}
	return gl.RGBA16
}

func newPyramid(source *tables.Image, e encoding) pyramid {
	var p pyramid
	if _, isDeep := source.Deep(); isDeep && e == plainData {
		p = &levelsOf[uint16]{pixelsOf: shortPixels, halve: halveShortsIn, update: gl.Slice.UpdateShorts}
	} else {
		bytes := &levelsOf[uint8]{pixelsOf: bytePixels, halve: halveBytesIn, update: gl.Slice.Update}
		switch e {
		case colorData:
			bytes.how = asLight
		case coveringColor:
			bytes.how = asCoveringLight
			bytes.bleed = bleed
		}
		p = bytes
	}
	p.follow(source)
	return p
}

func bytePixels(source *tables.Image) raster.Raster[uint8] {
	bounds := source.Bounds()
	if bounds.Empty() {
		return raster.New[uint8](image.Pt(1, 1), raster.RGBA)
	}
	whole := raster.Of(source.Bitmap.Pixels)
	return whole.Sub(bounds.Sub(source.Bitmap.Pixels.Rect.Min))
}

func shortPixels(source *tables.Image) raster.Raster[uint16] {
	deep, _ := source.Deep()
	return deep
}

// levelsOf is a pyramid of bytes or of shorts.
type levelsOf[T raster.Channel] struct {
	picture raster.Raster[T]
	mipmaps []raster.Raster[T]
	strip   []T // for rows that cannot be sent as they lie

	how      averaging
	pixelsOf func(*tables.Image) raster.Raster[T]
	halve    func(halving[T])
	bleed    func(to, pixels, half raster.Raster[T], area image.Rectangle) // nil unless alpha covers
	update   func(gl.Slice, image.Rectangle, []T)
}

func (l *levelsOf[T]) size() image.Point { return l.picture.Size }

func (l *levelsOf[T]) rowsIn(bytes, width int) int {
	return bytes/(width*l.picture.Channels*int(unsafe.Sizeof(T(0)))) + 1
}

func (l *levelsOf[T]) follow(source *tables.Image) { l.picture = l.pixelsOf(source) }

func (l *levelsOf[T]) level(index int) *raster.Raster[T] {
	if index == 0 {
		return &l.picture
	}
	return &l.mipmaps[index-1]
}

func (l *levelsOf[T]) build() {
	for size := l.size(); size != image.Pt(1, 1); {
		size = halfOf(size)
		l.mipmaps = append(l.mipmaps, raster.New[T](size, l.picture.Channels))
	}
	l.workOut(nil, 0, image.Rectangle{Max: l.size()})
}

func (l *levelsOf[T]) refresh(to *gl.Texture, area image.Rectangle) { l.workOut(to, 0, area) }

// workOut carries a change to an area of one level down to the smallest. On the way back it bleeds each
// from the next, and sends it unless the texture is nil.
func (l *levelsOf[T]) workOut(to *gl.Texture, index int, area image.Rectangle) {
	pixels := l.level(index)
	if index < len(l.mipmaps) {
		half := l.level(index + 1)
		inHalf := halfArea(area, pixels.Size)
		l.halve(halving[T]{to: *half, from: *pixels, area: inHalf, how: l.how})
		l.workOut(to, index+1, inHalf)
		if l.bleed != nil {
			area = area.Inset(-bleedReach).Intersect(image.Rectangle{Max: pixels.Size})
		}
		if l.bleed != nil && index > 0 { // the picture is not ours to change, and is bled as it is sent
			l.bleed(pixels.Sub(area), *pixels, *half, area)
		}
	}
	if to != nil {
		l.send(to, index, area)
	}
}

func (l *levelsOf[T]) send(to *gl.Texture, index int, area image.Rectangle) {
	pixels := l.level(index)
	isBled := l.bleed != nil && index == 0 && len(l.mipmaps) > 0
	if whole := pixels.Sub(area); !isBled && !whole.HasGaps() {
		l.update(to.Slice(0, index), area, whole.Values)
		return
	}

	rows := l.rowsIn(levelStripBytes, area.Dx())
	stride := area.Dx() * pixels.Channels
	for top := area.Min.Y; top < area.Max.Y; top += rows {
		part := image.Rect(area.Min.X, top, area.Max.X, min(top+rows, area.Max.Y))
		l.strip = slices.Grow(l.strip[:0], stride*part.Dy())[:stride*part.Dy()]
		strip := raster.Raster[T]{Values: l.strip, Size: part.Size(), Channels: pixels.Channels, Stride: stride}
		if isBled {
			l.bleed(strip, *pixels, l.mipmaps[0], part)
		} else {
			strip.CopyFrom(pixels.Sub(part))
		}
		l.update(to.Slice(0, index), part, l.strip)
	}
}
