// Package raster holds pixels as plain rows of numbers, so that one piece of code serves 8 and 16 bits.
package raster

import (
	"encoding/binary"
	"image"
	"math"
)

// The numbers of channels that a raster may have.
const (
	Grey = 1
	RGBA = 4
)

// Alpha is the place of that channel among four.
const Alpha = 3

// A Channel is one number of a pixel.
type Channel interface{ uint8 | uint16 }

// A Raster is rows of pixels, from the top left.
type Raster[T Channel] struct {
	Values   []T
	Size     image.Point
	Channels int
	Stride   int // values from one row to the next
}

// New returns a raster of zeros, with no gaps between its rows.
func New[T Channel](size image.Point, channels int) Raster[T] {
	stride := size.X * channels
	return Raster[T]{Values: make([]T, stride*size.Y), Size: size, Channels: channels, Stride: stride}
}

// Of returns a raster that shares a picture's memory.
func Of(picture *image.NRGBA) Raster[uint8] {
	return Raster[uint8]{Values: picture.Pix, Size: picture.Rect.Size(), Channels: RGBA, Stride: picture.Stride}
}

// NRGBA is the reverse of [Of].
func NRGBA(r Raster[uint8]) *image.NRGBA {
	return &image.NRGBA{Pix: r.Values, Stride: r.Stride, Rect: image.Rectangle{Max: r.Size}}
}

// Row returns the values of one.
func (r *Raster[T]) Row(y int) []T { return r.Values[y*r.Stride:][:r.Size.X*r.Channels] }

// Pixel returns the values of one.
func (r *Raster[T]) Pixel(x, y int) []T { return r.Values[y*r.Stride+x*r.Channels:][:r.Channels] }

// Sub returns an area that lies within the raster and is not empty. The two share their memory.
func (r *Raster[T]) Sub(area image.Rectangle) Raster[T] {
	part := *r
	part.Values = r.Values[area.Min.Y*r.Stride+area.Min.X*r.Channels:]
	part.Size = area.Size()
	return part
}

// HasGaps reports whether anything lies between the rows.
func (r *Raster[T]) HasGaps() bool { return r.Stride != r.Size.X*r.Channels }

// Clone returns a copy with no gaps.
func (r *Raster[T]) Clone() Raster[T] {
	clone := New[T](r.Size, r.Channels)
	for y := range r.Size.Y {
		copy(clone.Row(y), r.Row(y))
	}
	return clone
}

// IsOpaque is the picture's own Opaque, at several times the speed.
func IsOpaque(picture *image.NRGBA) bool {
	const twoPixels, twoAlphas = 2 * RGBA, 0xff000000_ff000000
	pixels := Of(picture)
	for y := range pixels.Size.Y {
		row := pixels.Row(y)
		common := uint64(twoAlphas)
		for ; len(row) >= twoPixels; row = row[twoPixels:] {
			common &= binary.LittleEndian.Uint64(row)
		}
		if common != twoAlphas || len(row) > 0 && row[Alpha] != math.MaxUint8 {
			return false
		}
	}
	return true
}
