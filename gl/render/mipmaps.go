package render

import (
	"encoding/binary"
	"image"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/raster"
)

const bytesPerPixel = 4

// A pyramid is a picture and its halvings down to one pixel, ready for a texture.
type pyramid struct {
	size   image.Point
	format gl.Format
	levels []level
}

// A level is one picture of a pyramid, with no gaps between its rows.
type level interface {
	// sendChunk sends a few rows, and returns the next one.
	sendChunk(to gl.Slice, row int) int
}

type levelOf[T raster.Channel] struct {
	raster.Raster[T]
	update func(gl.Slice, image.Rectangle, []T)
}

func (l *levelOf[T]) sendChunk(to gl.Slice, row int) int {
	rowBytes := l.Stride * binary.Size(T(0))
	end := min(row+chunkBytes/rowBytes+1, l.Size.Y)
	l.update(to, image.Rect(0, row, l.Size.X, end), l.Values[row*l.Stride:])
	return end
}

func newPyramid[T raster.Channel](
	format gl.Format, levels []raster.Raster[T], update func(gl.Slice, image.Rectangle, []T),
) pyramid {
	p := pyramid{size: levels[0].Size, format: format}
	for _, pixels := range levels {
		p.levels = append(p.levels, &levelOf[T]{Raster: pixels, update: update})
	}
	return p
}

// mipmaps returns a picture's pyramid in an encoding.
func mipmaps(picture *image.NRGBA, e encoding) pyramid {
	if picture.Rect.Empty() {
		picture = image.NewNRGBA(image.Rect(0, 0, 1, 1))
	}
	pixels := raster.Of(picture)
	var levels []raster.Raster[uint8]
	format := gl.RGBA
	switch e {
	case plainData:
		levels = halvings(pixels, halveBytes)
	case premultiplied:
		levels = halvings(multiplied(pixels), halveBytes)
	case colorData:
		format = gl.SRGB
		levels = halvings(pixels, asLight.halve)
	case coveringColor:
		format = gl.SRGB
		levels = halvings(pixels.Clone(), asCoveringLight.halve)
		bleed(levels)
	}
	return newPyramid(format, levels, gl.Slice.Update)
}

// deepMipmaps is mipmaps for plain data of 16 bits.
func deepMipmaps(pixels raster.Raster[uint16]) pyramid {
	format := gl.RGBA16
	if pixels.Channels == raster.Grey {
		format = gl.R16
	}
	return newPyramid(format, halvings(pixels, asShorts.halve), gl.Slice.UpdateShorts)
}

func halvings[T raster.Channel](
	pixels raster.Raster[T], halve func(raster.Raster[T]) raster.Raster[T],
) []raster.Raster[T] {
	if pixels.HasGaps() {
		pixels = pixels.Clone()
	}
	levels := []raster.Raster[T]{pixels}
	for pixels.Size.X > 1 || pixels.Size.Y > 1 {
		pixels = halve(pixels)
		levels = append(levels, pixels)
	}
	return levels
}

// multiplied returns a copy whose colours are multiplied by alpha.
func multiplied(from raster.Raster[uint8]) raster.Raster[uint8] {
	to := raster.New[uint8](from.Size, raster.RGBA)
	for y := range from.Size.Y {
		premultiply(to.Row(y), from.Row(y))
	}
	return to
}

// premultiply scales red and blue together in one word. Adding a half, and then a 256th of the sum,
// rounds as a division by 255 does.
func premultiply(to, from []byte) {
	const redAndBlue, halves = 0xff00ff, 0x800080
	for i := 0; i+bytesPerPixel <= len(from); i += bytesPerPixel {
		pixel := binary.LittleEndian.Uint32(from[i:])
		if alpha := pixel >> 24; alpha != 255 {
			redBlue := (pixel&redAndBlue)*alpha + halves
			redBlue = (redBlue + (redBlue>>8)&redAndBlue) >> 8 & redAndBlue
			green := (pixel>>8&0xff)*alpha + 0x80
			green = (green + green>>8) >> 8
			pixel = redBlue | green<<8 | alpha<<24
		}
		binary.LittleEndian.PutUint32(to[i:], pixel)
	}
}
