package raster

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
)

// byteToShort is the factor that takes 8 bits to the 16 that mean the same.
const byteToShort = 0x101

// Widen returns a colour with 16 bits.
func Widen(c color.NRGBA) color.NRGBA64 {
	wide := func(value uint8) uint16 { return uint16(value) * byteToShort }
	return color.NRGBA64{R: wide(c.R), G: wide(c.G), B: wide(c.B), A: wide(c.A)}
}

// HasShorts reports whether a picture's type holds 16 bits a channel.
func HasShorts(picture image.Image) bool {
	switch p := picture.(type) {
	case *image.Paletted: // whose ColorModel allocates
		return false
	case *image.Uniform:
		switch p.C.(type) {
		case color.Gray16, color.Alpha16, color.RGBA64, color.NRGBA64:
			return true
		}
	}
	switch picture.ColorModel() {
	case color.Gray16Model, color.Alpha16Model, color.RGBA64Model, color.NRGBA64Model:
		return true
	}
	return false
}

// IsDeep reports whether 8 bits are too few for an area of a picture.
func IsDeep(picture image.Image, area image.Rectangle) bool {
	isFine := func(value uint16) bool { return value%byteToShort != 0 }
	return HasShorts(picture) && hasPixel(picture, area, func(c color.NRGBA64) bool {
		return isFine(c.R) || isFine(c.G) || isFine(c.B) || isFine(c.A)
	})
}

// ChannelsFor returns [Grey] if an area of a picture is all grey and opaque, and else [RGBA].
func ChannelsFor(picture image.Image, area image.Rectangle) int {
	_, isGrey := picture.(*image.Gray16)
	isColoured := func(c color.NRGBA64) bool { return c.G != c.R || c.B != c.R || c.A != math.MaxUint16 }
	if !isGrey && hasPixel(picture, area, isColoured) {
		return RGBA
	}
	return Grey
}

func hasPixel(picture image.Image, area image.Rectangle, matches func(color.NRGBA64) bool) bool {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if matches(wideAt(picture, x, y)) {
				return true
			}
		}
	}
	return false
}

// CopyDeep is [Copy] with 16 bits. A grey raster takes the red.
func CopyDeep(to Raster[uint16], picture image.Image, from image.Point) {
	if !to.IsEmpty() {
		copyRows(&deepCopiers, deepCopying{to: to, picture: picture, from: from}, picture, to.Size)
	}
}

var deepCopiers Crew[deepCopying]

type deepCopying struct {
	to      Raster[uint16]
	picture image.Image
	from    image.Point
}

func (d deepCopying) Rows(top, bottom int) {
	heights, isGrey := d.picture.(*image.Gray16)
	for y := top; y < bottom; y++ {
		to := d.to.Row(y)
		if isGrey && d.to.Channels == Grey {
			from := heights.Pix[heights.PixOffset(d.from.X, d.from.Y+y):]
			for x := range to {
				to[x] = binary.BigEndian.Uint16(from[2*x:])
			}
			continue
		}
		for x := range d.to.Size.X {
			c := wideAt(d.picture, d.from.X+x, d.from.Y+y)
			if d.to.Channels == Grey {
				to[x] = c.R
			} else {
				*(*[RGBA]uint16)(to[RGBA*x:]) = [RGBA]uint16{c.R, c.G, c.B, c.A}
			}
		}
	}
}

// wideAt returns a pixel that is not multiplied by alpha. It knows the usual types, since At allocates.
func wideAt(picture image.Image, x, y int) color.NRGBA64 {
	switch p := picture.(type) {
	case *image.NRGBA:
		return Widen(p.NRGBAAt(x, y))
	case *image.Gray16:
		return color.NRGBA64(p.RGBA64At(x, y))
	case *image.NRGBA64:
		return p.NRGBA64At(x, y)
	case *image.RGBA64:
		return straight(p.RGBA64At(x, y).RGBA())
	}
	c := picture.At(x, y)
	if exact, isNRGBA64 := c.(color.NRGBA64); isNRGBA64 {
		return exact
	}
	return straight(c.RGBA())
}

// GreyToRGBA returns a grey raster with four channels.
func GreyToRGBA(grey *Raster[uint16]) Raster[uint16] {
	colours := New[uint16](grey.Size, RGBA)
	for y := range grey.Size.Y {
		to := colours.Row(y)
		for x, value := range grey.Row(y) {
			*(*[RGBA]uint16)(to[RGBA*x:]) = [RGBA]uint16{value, value, value, math.MaxUint16}
		}
	}
	return colours
}

// Snapshot returns a plain picture with the pixels that an area of any other has now.
func Snapshot(picture image.Image, area image.Rectangle) image.Image {
	if !HasShorts(picture) {
		still := image.NewNRGBA(area)
		Copy(Of(still), picture, area.Min)
		return still
	}
	still := image.NewNRGBA64(area)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			still.SetNRGBA64(x, y, wideAt(picture, x, y))
		}
	}
	return still
}
