package raster

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
)

// This file converts Go's pictures to four bytes a pixel, not multiplied by alpha. How each type is
// rounded must stay as it is, since recordings hold checksums of the bytes.

// Copy fills a raster with the part of a picture that starts at from.
func Copy(to Raster[uint8], picture image.Image, from image.Point) {
	if !to.IsEmpty() {
		copyRows(&copiers, copying{to: to, picture: picture, from: from}, picture, to.Size)
	}
}

// copyRows shares a job among the cores, if several may read its picture at once.
func copyRows[J Job](crew *Crew[J], job J, picture image.Image, size image.Point) {
	if IsPlain(picture) {
		crew.Do(job, size.Y, size.X)
	} else {
		job.Rows(0, size.Y)
	}
}

// IsPlain reports whether a picture is one of Go's own types. Any other may do anything in its At.
func IsPlain(picture image.Image) bool {
	switch picture.(type) {
	case *image.NRGBA, *image.RGBA, *image.Gray, *image.Paletted, *image.YCbCr, *image.NYCbCrA, *image.CMYK,
		*image.Alpha, *image.NRGBA64, *image.RGBA64, *image.Gray16, *image.Alpha16, *image.Uniform:
		return true
	}
	return false
}

var copiers Crew[copying]

type copying struct {
	to      Raster[uint8]
	picture image.Image
	from    image.Point
}

func (c copying) Rows(top, bottom int) {
	var palette [256]uint32
	if paletted, isPaletted := c.picture.(*image.Paletted); isPaletted {
		for i := range min(len(paletted.Palette), len(palette)) {
			palette[i] = pack(narrow(paletted.Palette[i]))
		}
	}
	for y := top; y < bottom; y++ {
		copyRow(c.to.Row(y), c.picture, c.from.X, c.from.Y+y, &palette)
	}
}

func copyRow(to []uint8, picture image.Image, x, y int, palette *[256]uint32) {
	width := len(to) / RGBA
	switch p := picture.(type) {
	case *image.NRGBA:
		copy(to, p.Pix[p.PixOffset(x, y):])
	case *image.RGBA:
		unmultiply(to, p.Pix[p.PixOffset(x, y):][:len(to)])
	case *image.Gray:
		lookUp(to, p.Pix[p.PixOffset(x, y):][:width], &greys)
	case *image.Paletted:
		lookUp(to, p.Pix[p.PixOffset(x, y):][:width], palette)
	case *image.YCbCr:
		copyYCbCr(to, p, x, y)
	case *image.NYCbCrA:
		copyYCbCr(to, &p.YCbCr, x, y)
		for i, alpha := range p.A[p.AOffset(x, y):][:width] {
			to[i*RGBA+Alpha] = alpha
		}
	case *image.Gray16:
		from := p.Pix[p.PixOffset(x, y):]
		for i := range width {
			binary.LittleEndian.PutUint32(to[i*RGBA:], greys[from[2*i]])
		}
	case *image.NRGBA64:
		from := p.Pix[p.PixOffset(x, y):]
		for i := range to {
			to[i] = from[2*i]
		}
	case *image.Uniform:
		pixel := pack(narrow(p.C))
		for i := range width {
			binary.LittleEndian.PutUint32(to[i*RGBA:], pixel)
		}
	default:
		for i := range width {
			binary.LittleEndian.PutUint32(to[i*RGBA:], pack(narrowAt(picture, x+i, y)))
		}
	}
}

var greys = func() (table [256]uint32) {
	for i := range table {
		table[i] = pack(color.NRGBA{R: uint8(i), G: uint8(i), B: uint8(i), A: math.MaxUint8})
	}
	return table
}()

func lookUp(to, indices []uint8, table *[256]uint32) {
	for i, index := range indices {
		binary.LittleEndian.PutUint32(to[i*RGBA:][:RGBA], table[index])
	}
}

// copyYCbCr gives what [color.YCbCrToRGB] does, but works out the chroma once for the pixels that share it.
func copyYCbCr(to []uint8, p *image.YCbCr, x, y int) {
	const redFromCr, greenFromCb, greenFromCr, blueFromCb = 91881, 22554, 46802, 116130 // JFIF's, times 65536
	sharers := 1
	switch p.SubsampleRatio {
	case image.YCbCrSubsampleRatio422, image.YCbCrSubsampleRatio420:
		sharers = 2
	case image.YCbCrSubsampleRatio411, image.YCbCrSubsampleRatio410:
		sharers = 4
	}

	var red, green, blue int32
	chroma := p.COffset(x, y)
	for i, code := range p.Y[p.YOffset(x, y):][:len(to)/RGBA] {
		if i == 0 || startsChroma(x+i, sharers) {
			cb := int32(p.Cb[chroma]) - 128
			cr := int32(p.Cr[chroma]) - 128
			red = redFromCr * cr
			green = -greenFromCb*cb - greenFromCr*cr
			blue = blueFromCb * cb
			chroma++
		}
		luma := int32(code) * 0x10101
		pixel := clampByte(luma+red) | clampByte(luma+green)<<8 | clampByte(luma+blue)<<16 | math.MaxUint8<<24
		binary.LittleEndian.PutUint32(to[i*RGBA:][:RGBA], pixel)
	}
}

// startsChroma reports whether x/sharers is more than it was a pixel before. That rounds towards zero.
func startsChroma(x, sharers int) bool {
	if x > 0 {
		return x&(sharers-1) == 0
	}
	return (x-1)&(sharers-1) == 0
}

func clampByte(fixed int32) uint32 { return uint32(min(max(fixed>>16, 0), math.MaxUint8)) }

// narrowAt knows more types, since At allocates for each pixel.
func narrowAt(picture image.Image, x, y int) color.NRGBA {
	switch p := picture.(type) {
	case *image.RGBA64:
		c := p.RGBA64At(x, y)
		switch c.A >> 8 {
		case 0:
			return color.NRGBA{}
		case math.MaxUint8:
			return highBytes(color.NRGBA64(c))
		}
		return highBytes(straight(c.RGBA()))
	case *image.CMYK:
		return highBytes(straight(p.CMYKAt(x, y).RGBA()))
	case *image.Alpha:
		return highBytes(straight(p.AlphaAt(x, y).RGBA()))
	case *image.Alpha16:
		return highBytes(straight(p.Alpha16At(x, y).RGBA()))
	}
	return highBytes(straight(picture.At(x, y).RGBA()))
}

// narrow is [color.NRGBAModel] with no allocation.
func narrow(c color.Color) color.NRGBA {
	if exact, isNRGBA := c.(color.NRGBA); isNRGBA {
		return exact
	}
	return highBytes(straight(c.RGBA()))
}

// straight divides by alpha what a colour's RGBA returns.
func straight(r, g, b, a uint32) color.NRGBA64 {
	switch a {
	case 0:
		return color.NRGBA64{}
	case math.MaxUint16:
	default:
		r = r * math.MaxUint16 / a
		g = g * math.MaxUint16 / a
		b = b * math.MaxUint16 / a
	}
	return color.NRGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: uint16(a)}
}

func highBytes(c color.NRGBA64) color.NRGBA {
	return color.NRGBA{R: uint8(c.R >> 8), G: uint8(c.G >> 8), B: uint8(c.B >> 8), A: uint8(c.A >> 8)}
}

func pack(c color.NRGBA) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}
