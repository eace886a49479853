package raster

import (
	"encoding/binary"
	"image"
	"math"
	"sync"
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

// A scaling has, for each alpha, what becomes of each value. Looking that up is quicker than any arithmetic.
type scaling [256][256]uint8

func lazyScaling(scale func(value, alpha int) int) func() *scaling {
	return sync.OnceValue(func() *scaling {
		var table scaling
		for alpha := 1; alpha < len(table); alpha++ {
			for value := range table[alpha] {
				table[alpha][value] = uint8(scale(value, alpha))
			}
		}
		return &table
	})
}

var (
	products  = lazyScaling(func(value, alpha int) int { return (value*alpha + math.MaxUint8/2) / math.MaxUint8 })
	quotients = lazyScaling(func(value, alpha int) int { return value * math.MaxUint8 / alpha })
)

// Premultiply copies pixels, with their colours multiplied by alpha.
func Premultiply(to, from []uint8) { products().apply(to, from) }

// unmultiply is the reverse of [Premultiply].
func unmultiply(to, from []uint8) { quotients().apply(to, from) }

func (s *scaling) apply(to, from []uint8) {
	for len(from) >= blockBytes {
		source := (*[blockBytes]uint8)(from)
		block := (*[blockBytes]uint8)(to)
		switch all, some := alphasOf(source); {
		case all == twoAlphas:
			copyBlock(block, source)
		case some == 0:
			*block = [blockBytes]uint8{}
		default:
			for i := 0; i <= blockBytes-RGBA; i += RGBA {
				s.applyToPixel((*[RGBA]uint8)(block[i:i+RGBA]), (*[RGBA]uint8)(source[i:i+RGBA]))
			}
		}
		from = from[blockBytes:]
		to = to[blockBytes:]
	}
	for i := 0; i+RGBA <= len(from); i += RGBA {
		s.applyToPixel((*[RGBA]uint8)(to[i:]), (*[RGBA]uint8)(from[i:]))
	}
}

func (s *scaling) applyToPixel(to, from *[RGBA]uint8) {
	alpha := from[Alpha]
	scaled := &s[alpha]
	to[0], to[1], to[2], to[Alpha] = scaled[from[0]], scaled[from[1]], scaled[from[2]], alpha
}

// copyBlock goes by halves. An assignment of the whole would call memmove, in case the two overlap.
func copyBlock(to, from *[blockBytes]uint8) {
	const half = blockBytes / 2
	*(*[half]uint8)(to[:]) = [half]uint8(from[:])
	*(*[half]uint8)(to[half:]) = [half]uint8(from[half:])
}
