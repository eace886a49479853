package raster

import (
	"encoding/binary"
	"image"
	"math"
)

// This file multiplies colours by alpha, and divides them. It takes pixels in blocks, since most of a
// picture is opaque or clear.

const (
	blockBytes = 8 * RGBA
	twoAlphas  = 0xff000000_ff000000
)

// alphasOf returns the bits of alpha that all pixels of a block have, and those that any has, for two columns.
func alphasOf(block *[blockBytes]uint8) (all, some uint64) {
	a := binary.LittleEndian.Uint64(block[0:])
	b := binary.LittleEndian.Uint64(block[8:])
	c := binary.LittleEndian.Uint64(block[16:])
	d := binary.LittleEndian.Uint64(block[24:])
	return a & b & c & d & twoAlphas, (a | b | c | d) & twoAlphas
}

// OpaqueRun returns how many bytes at the start of a row belong to opaque pixels.
func OpaqueRun(row []uint8) int {
	length := 0
	for ; length+blockBytes <= len(row); length += blockBytes {
		if all, _ := alphasOf((*[blockBytes]uint8)(row[length:])); all != twoAlphas {
			break
		}
	}
	for length < len(row) && row[length+Alpha] == math.MaxUint8 {
		length += RGBA
	}
	return length
}

// FindHole returns the first pixel in an area that is not opaque, if there is one.
func FindHole(picture *image.NRGBA, area image.Rectangle) (hole image.Point, found bool) {
	for y := area.Min.Y; y < area.Max.Y && !area.Empty(); y++ {
		row := picture.Pix[picture.PixOffset(area.Min.X, y):][:area.Dx()*RGBA]
		if run := OpaqueRun(row); run < len(row) {
			return image.Pt(area.Min.X+run/RGBA, y), true
		}
	}
	return image.Point{}, false
}

// Premultiply copies pixels, with their colours multiplied by alpha.
func Premultiply(to, from []uint8) {
	for len(from) >= blockBytes {
		source := (*[blockBytes]uint8)(from)
		block := (*[blockBytes]uint8)(to)
		switch all, some := alphasOf(source); {
		case all == twoAlphas:
			copyBlock(block, source)
		case some == 0:
			*block = [blockBytes]uint8{}
		default:
			for i := 0; i <= blockBytes-2*RGBA; i += 2 * RGBA {
				binary.LittleEndian.PutUint32(block[i:], multiplied(binary.LittleEndian.Uint32(source[i:])))
				binary.LittleEndian.PutUint32(block[i+RGBA:], multiplied(binary.LittleEndian.Uint32(source[i+RGBA:])))
			}
		}
		from = from[blockBytes:]
		to = to[blockBytes:]
	}
	for i := 0; i+RGBA <= len(from); i += RGBA {
		binary.LittleEndian.PutUint32(to[i:], multiplied(binary.LittleEndian.Uint32(from[i:])))
	}
}

// copyBlock goes by halves. An assignment of the whole would call memmove, in case the two overlap.
func copyBlock(to, from *[blockBytes]uint8) {
	const half = blockBytes / 2
	*(*[half]uint8)(to[:]) = [half]uint8(from[:])
	*(*[half]uint8)(to[half:]) = [half]uint8(from[half:])
}

// multiplied scales all channels at once, each in 16 bits of a word. Adding a half, and then a 256th of
// the sum, rounds as a division by 255 does.
func multiplied(pixel uint32) uint32 {
	const everyOther, halves, fullAlpha = 0x00ff00ff_00ff00ff, 0x00800080_00800080, 0xff000000
	channels := uint64(pixel | fullAlpha)
	channels = (channels|channels<<24)&everyOther*uint64(pixel>>24) + halves
	channels = (channels + channels>>8&everyOther) >> 8 & everyOther
	return uint32(channels | channels>>24)
}

// unmultiply is the reverse of [Premultiply].
func unmultiply(to, from []uint8) {
	for len(from) >= blockBytes {
		source := (*[blockBytes]uint8)(from)
		block := (*[blockBytes]uint8)(to)
		switch all, some := alphasOf(source); {
		case all == twoAlphas:
			copyBlock(block, source)
		case some == 0:
			*block = [blockBytes]uint8{}
		default:
			for i := 0; i <= blockBytes-2*RGBA; i += 2 * RGBA {
				binary.LittleEndian.PutUint32(block[i:], divided(binary.LittleEndian.Uint32(source[i:])))
				binary.LittleEndian.PutUint32(block[i+RGBA:], divided(binary.LittleEndian.Uint32(source[i+RGBA:])))
			}
		}
		from = from[blockBytes:]
		to = to[blockBytes:]
	}
	for i := 0; i+RGBA <= len(from); i += RGBA {
		binary.LittleEndian.PutUint32(to[i:], divided(binary.LittleEndian.Uint32(from[i:])))
	}
}

// inverses has 255 divided by each alpha, with 16 bits of fraction, rounded up. That is enough for each
// product to be rounded down as the true quotient is.
var inverses = func() (table [256]uint32) {
	for alpha := uint32(1); alpha <= math.MaxUint8; alpha++ {
		table[alpha] = (math.MaxUint8<<16 + alpha - 1) / alpha
	}
	return table
}()

func divided(pixel uint32) uint32 {
	inverse := inverses[pixel>>24]
	red := (pixel & 0xff) * inverse >> 16 & 0xff
	green := (pixel >> 8 & 0xff) * inverse >> 8 & 0xff00
	blue := (pixel >> 16 & 0xff) * inverse & 0xff0000
	return red | green | blue | pixel&0xff000000
}
