package render

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/takt-engine/takt/internal/raster"
	"github.com/takt-engine/takt/internal/srgb"
)

// This file makes each mipmap from the one before: a pixel is the mean of the area that it covers.

// An averaging is a way to take the mean of pixels.
type averaging[T raster.Channel] struct {
	add   func(sums []float32, row []T, weight float32)
	store func(row []T, means []float32)
}

var (
	asBytes  = averaging[uint8]{add: addNumbers[uint8], store: storeNumbers[uint8]}
	asShorts = averaging[uint16]{add: addNumbers[uint16], store: storeNumbers[uint16]}
	// Colour is averaged as light, or far surfaces would darken.
	asLight = averaging[uint8]{add: addLight, store: storeLight}
	// Each pixel's colour counts by its alpha.
	asCoveringLight = averaging[uint8]{add: addCoveringLight, store: storeCoveringLight}
)

func halfOf(size image.Point) image.Point { return image.Pt(max(size.X/2, 1), max(size.Y/2, 1)) }

// sharesOf returns how much pixels 2i, 2i+1 and 2i+2 of a side give to each pixel i of its half. Where the
// side is odd, each of those covers a little more than two.
func sharesOf(side int) [][3]float32 {
	if side == 1 {
		return [][3]float32{{1, 0, 0}}
	}
	half := side / 2
	shares := slices.Repeat([][3]float32{{0.5, 0.5, 0}}, half)
	if side%2 != 0 {
		each := 1 / float32(side)
		for i := range shares {
			shares[i] = [3]float32{float32(half-i) * each, float32(half) * each, float32(i+1) * each}
		}
	}
	return shares
}

func (a averaging[T]) halve(from raster.Raster[T]) raster.Raster[T] {
	to := raster.New[T](halfOf(from.Size), from.Channels)
	const spare = 2 // pixels past the end of the row, whose share is nothing
	sums := make([]float32, (from.Size.X+spare)*from.Channels)
	means := make([]float32, to.Stride)
	across := sharesOf(from.Size.X)
	for y, shares := range sharesOf(from.Size.Y) {
		clear(sums)
		for below, share := range shares {
			if share > 0 {
				a.add(sums, from.Row(2*y+below), share)
			}
		}
		halveRow(means, sums, across, from.Channels)
		a.store(to.Row(y), means)
	}
	return to
}

func halveRow(to, from []float32, across [][3]float32, channels int) {
	for channel := range channels {
		for x := range across {
			shares := &across[x]
			at := 2*x*channels + channel
			to[x*channels+channel] = shares[0]*from[at] + shares[1]*from[at+channels] + shares[2]*from[at+2*channels]
		}
	}
}

// halveBytes is asBytes.halve, with a short cut for even sides, since a sprite's image may change in each frame.
func halveBytes(from raster.Raster[uint8]) raster.Raster[uint8] {
	if from.Size.X%2 != 0 || from.Size.Y%2 != 0 {
		return asBytes.halve(from)
	}
	to := raster.New[uint8](halfOf(from.Size), raster.RGBA)
	for y := range to.Size.Y {
		upper := from.Row(2 * y)
		lower := from.Row(2*y + 1)
		row := to.Row(y)
		for i := 0; i < len(row); i += bytesPerPixel {
			mean := meanOfFour(binary.LittleEndian.Uint64(upper[2*i:]), binary.LittleEndian.Uint64(lower[2*i:]))
			binary.LittleEndian.PutUint32(row[i:], mean)
		}
	}
	return to
}

// meanOfFour takes two pixels in each word. Every other byte is summed at once, each in 16 bits.
func meanOfFour(upper, lower uint64) uint32 {
	const everyOther, halves = 0x00ff00ff_00ff00ff, 0x0002_0002
	mean := func(upper, lower uint64) uint32 {
		columns := upper&everyOther + lower&everyOther
		return uint32((columns + columns>>32 + halves) / 4 & everyOther)
	}
	return mean(upper, lower) | mean(upper>>8, lower>>8)<<8
}

func addNumbers[T raster.Channel](sums []float32, row []T, weight float32) {
	sums = sums[:len(row)]
	for i, value := range row {
		sums[i] += weight * float32(value)
	}
}

func storeNumbers[T raster.Channel](row []T, means []float32) {
	for i, mean := range means {
		row[i] = T(mean + 0.5)
	}
}

func addLight(sums []float32, row []uint8, weight float32) {
	for i := 0; i < len(row); i += bytesPerPixel {
		addPixel((*[4]float32)(sums[i:]), (*[4]uint8)(row[i:]), weight, weight)
	}
}

func addCoveringLight(sums []float32, row []uint8, weight float32) {
	for i := 0; i < len(row); i += bytesPerPixel {
		pixel := (*[4]uint8)(row[i:])
		addPixel((*[4]float32)(sums[i:]), pixel, weight*float32(pixel[raster.Alpha]), weight)
	}
}

func addPixel(sum *[4]float32, pixel *[4]uint8, colorWeight, alphaWeight float32) {
	sum[0] += colorWeight * srgb.Decode(pixel[0])
	sum[1] += colorWeight * srgb.Decode(pixel[1])
	sum[2] += colorWeight * srgb.Decode(pixel[2])
	sum[3] += alphaWeight * float32(pixel[3])
}

func storeLight(row []uint8, means []float32) {
	for i := 0; i < len(row); i += bytesPerPixel {
		storePixel((*[4]uint8)(row[i:]), (*[4]float32)(means[i:]), 1)
	}
}

func storeCoveringLight(row []uint8, means []float32) {
	for i := 0; i < len(row); i += bytesPerPixel {
		if mean := (*[4]float32)(means[i:]); mean[raster.Alpha] > 0 {
			storePixel((*[4]uint8)(row[i:]), mean, 1/mean[raster.Alpha])
		}
	}
}

func storePixel(pixel *[4]uint8, mean *[4]float32, colorScale float32) {
	pixel[0] = srgb.Encode(colorScale * mean[0])
	pixel[1] = srgb.Encode(colorScale * mean[1])
	pixel[2] = srgb.Encode(colorScale * mean[2])
	pixel[3] = uint8(mean[3] + 0.5)
}
