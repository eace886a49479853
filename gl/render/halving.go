package render

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/takt-engine/takt/internal/raster"
	"github.com/takt-engine/takt/internal/srgb"
)

// This file makes each mipmap from the one before: a pixel is the mean of the area that it covers.

// An averaging is a way to take the mean of pixels.
type averaging uint8

const (
	asNumbers       averaging = iota
	asLight                   // or far surfaces would darken
	asCoveringLight           // each pixel's colour counts by its alpha
)

func halfOf(size image.Point) image.Point { return image.Pt(max(size.X/2, 1), max(size.Y/2, 1)) }

// halfArea returns the pixels of the next mipmap that an area of a picture of that size has a share in.
func halfArea(area image.Rectangle, size image.Point) image.Rectangle {
	low := area.Min.Sub(image.Pt(size.X%2, size.Y%2)).Div(2)
	high := area.Max.Add(image.Pt(1, 1)).Div(2)
	return image.Rectangle{Min: low, Max: high}.Intersect(image.Rectangle{Max: halfOf(size)})
}

// sharesOf returns how much pixels 2i, 2i+1 and 2i+2 of a side give to pixel i of its half. Where the
// side is odd, each of those covers a little more than two.
func sharesOf(side, i int) (first, second, third float32) {
	switch {
	case side == 1:
		return 1, 0, 0
	case side%2 == 0:
		return 0.5, 0.5, 0
	}
	half := side / 2
	each := 1 / float32(side)
	return float32(half-i) * each, float32(half) * each, float32(i+1) * each
}

// A halving works out an area of a mipmap.
type halving[T raster.Channel] struct {
	to, from raster.Raster[T]
	area     image.Rectangle
	how      averaging
}

// A byteHalving has a short cut for even sides, since an image may change in each frame.
type byteHalving struct{ halving[uint8] }

var (
	byteHalvers  raster.Crew[byteHalving]
	shortHalvers raster.Crew[halving[uint16]]
)

func halveBytesIn(h halving[uint8])   { byteHalvers.Do(byteHalving{h}, h.area.Dy(), 4*h.area.Dx()) }
func halveShortsIn(h halving[uint16]) { shortHalvers.Do(h, h.area.Dy(), 4*h.area.Dx()) }

func (h byteHalving) Rows(top, bottom int) {
	if h.from.Size.X%2 != 0 || h.from.Size.Y%2 != 0 {
		h.halving.Rows(top, bottom)
		return
	}
	left := h.area.Min.X * bytesPerPixel
	right := h.area.Max.X * bytesPerPixel
	for y := h.area.Min.Y + top; y < h.area.Min.Y+bottom; y++ {
		to := h.to.Row(y)[left:right]
		upper := h.from.Row(2 * y)[2*left:]
		lower := h.from.Row(2*y + 1)[2*left:]
		switch h.how {
		case asNumbers:
			halveNumbers(to, upper, lower)
		case asLight:
			halveLight(to, upper, lower)
		case asCoveringLight:
			halveCoveringLight(to, upper, lower)
		}
	}
}

func halveNumbers(to, upper, lower []uint8) {
	for i := 0; i < len(to); i += bytesPerPixel {
		above := binary.LittleEndian.Uint64(upper[2*i : 2*i+8])
		below := binary.LittleEndian.Uint64(lower[2*i : 2*i+8])
		binary.LittleEndian.PutUint32(to[i:i+4], meanOfEveryOther(above, below)|meanOfEveryOther(above>>8, below>>8)<<8)
	}
}

// meanOfEveryOther takes two pixels in each word. Every other byte is summed at once, each in 16 bits.
func meanOfEveryOther(upper, lower uint64) uint32 {
	const everyOther, halves = 0x00ff00ff_00ff00ff, 0x0002_0002
	columns := upper&everyOther + lower&everyOther
	return uint32((columns + columns>>32 + halves) / 4 & everyOther)
}

func halveLight(to, upper, lower []uint8) {
	for i := 0; i < len(to); i += bytesPerPixel {
		a := (*[8]uint8)(upper[2*i : 2*i+8])
		b := (*[8]uint8)(lower[2*i : 2*i+8])
		pixel := (*[4]uint8)(to[i : i+4])
		pixel[0] = srgb.Mean(a[0], a[4], b[0], b[4])
		pixel[1] = srgb.Mean(a[1], a[5], b[1], b[5])
		pixel[2] = srgb.Mean(a[2], a[6], b[2], b[6])
		pixel[3] = meanAlpha(a, b)
	}
}

func halveCoveringLight(to, upper, lower []uint8) {
	for i := 0; i < len(to); i += bytesPerPixel {
		a := (*[8]uint8)(upper[2*i : 2*i+8])
		b := (*[8]uint8)(lower[2*i : 2*i+8])
		pixel := (*[4]uint8)(to[i : i+4])
		switch {
		case a[3]|a[7]|b[3]|b[7] == 0:
			*pixel = [4]uint8{}
			continue
		case a[3]&a[7]&b[3]&b[7] == math.MaxUint8:
			pixel[0] = srgb.Mean(a[0], a[4], b[0], b[4])
			pixel[1] = srgb.Mean(a[1], a[5], b[1], b[5])
			pixel[2] = srgb.Mean(a[2], a[6], b[2], b[6])
		default:
			weights := srgb.Weigh(a[3], a[7], b[3], b[7])
			pixel[0] = weights.Mean(a[0], a[4], b[0], b[4])
			pixel[1] = weights.Mean(a[1], a[5], b[1], b[5])
			pixel[2] = weights.Mean(a[2], a[6], b[2], b[6])
		}
		pixel[3] = meanAlpha(a, b)
	}
}

func meanAlpha(upper, lower *[8]uint8) uint8 {
	return uint8((uint(upper[3]) + uint(upper[7]) + uint(lower[3]) + uint(lower[7]) + 2) / 4)
}

// pixelsAtOnce is how many pixels of a mipmap are worked out together, so that their sums fit on the stack.
const pixelsAtOnce = 64

func (h halving[T]) Rows(top, bottom int) {
	var sums [(2*pixelsAtOnce + 1) * raster.RGBA]float32
	var means [pixelsAtOnce * raster.RGBA]float32
	channels := h.from.Channels
	for y := h.area.Min.Y + top; y < h.area.Min.Y+bottom; y++ {
		first, second, third := sharesOf(h.from.Size.Y, y)
		for left := h.area.Min.X; left < h.area.Max.X; left += pixelsAtOnce {
			right := min(left+pixelsAtOnce, h.area.Max.X)
			end := min(2*right+1, h.from.Size.X)
			clear(sums[:])
			for below, share := range [...]float32{first, second, third} {
				if share > 0 {
					addRow(sums[:], h.from.Row(2*y + below)[2*left*channels:end*channels], share, h.how)
				}
			}
			for x := range right - left {
				first, second, third := sharesOf(h.from.Size.X, left+x)
				three := sums[2*x*channels:][:3*channels]
				for c := range channels {
					means[x*channels+c] = first*three[c] + second*three[channels+c] + third*three[2*channels+c]
				}
			}
			storeRow(h.to.Row(y)[left*channels:right*channels], means[:], h.how)
		}
	}
}

func addRow[T raster.Channel](sums []float32, row []T, weight float32, how averaging) {
	sums = sums[:len(row)]
	if how == asNumbers {
		for i, value := range row {
			sums[i] += weight * float32(value)
		}
		return
	}
	for i := 0; i < len(row); i += raster.RGBA {
		sum := (*[4]float32)(sums[i : i+4])
		pixel := row[i : i+4]
		cover := weight * float32(pixel[raster.Alpha])
		colorWeight := weight
		if how == asCoveringLight {
			colorWeight = cover
		}
		sum[0] += colorWeight * srgb.Decode(uint8(pixel[0]))
		sum[1] += colorWeight * srgb.Decode(uint8(pixel[1]))
		sum[2] += colorWeight * srgb.Decode(uint8(pixel[2]))
		sum[3] += cover
	}
}

func storeRow[T raster.Channel](row []T, means []float32, how averaging) {
	if how == asNumbers {
		for i, mean := range means[:len(row)] {
			row[i] = T(mean + 0.5)
		}
		return
	}
	for i := 0; i < len(row); i += raster.RGBA {
		mean := (*[4]float32)(means[i : i+4])
		pixel := row[i : i+4]
		scale := float32(1)
		if how == asCoveringLight && mean[raster.Alpha] > 0 {
			scale = 1 / mean[raster.Alpha]
		}
		pixel[0] = T(srgb.Encode(scale * mean[0]))
		pixel[1] = T(srgb.Encode(scale * mean[1]))
		pixel[2] = T(srgb.Encode(scale * mean[2]))
		pixel[3] = T(mean[3] + 0.5)
	}
}
