// Package raster holds pixels as plain rows of numbers, so that one piece of code serves 8 and 16 bits.
package raster

import "image"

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

// IsEmpty reports whether there are no pixels.
func (r *Raster[T]) IsEmpty() bool { return r.Size.X <= 0 || r.Size.Y <= 0 }

// HasGaps reports whether anything lies between the rows.
func (r *Raster[T]) HasGaps() bool { return r.Stride != r.Size.X*r.Channels }

// Clone returns a copy with no gaps.
func (r *Raster[T]) Clone() Raster[T] {
	clone := New[T](r.Size, r.Channels)
	clone.CopyFrom(*r)
	return clone
}

// CopyFrom takes the values of another of the same size.
func (r *Raster[T]) CopyFrom(from Raster[T]) {
	for y := range r.Size.Y {
		copy(r.Row(y), from.Row(y))
	}
}
