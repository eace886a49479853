package render

import (
	"image"

	"github.com/takt-engine/takt/internal/raster"
)

// faint is the most alpha at which a pixel's own colour is not to be trusted.
const faint = 8

// bleedReach is how far from a change colour is bled anew. The GPU mixes no pixels that lie further apart.
const bleedReach = 16

// A bleeding gives each clear pixel in an area of a picture the colour of what is near it. The GPU filters
// colour with no regard to alpha, and would otherwise mix in the black that paint programs leave there.
type bleeding struct {
	to           raster.Raster[uint8] // of the area's size; it may be the area itself
	pixels, half raster.Raster[uint8] // the picture, and its next mipmap, which has been bled
	area         image.Rectangle
}

var bleeders raster.Crew[bleeding]

func bleed(to, pixels, half raster.Raster[uint8], area image.Rectangle) {
	job := bleeding{to: to, pixels: pixels, half: half, area: area}
	if &to.Values[0] == &pixels.Pixel(area.Min.X, area.Min.Y)[0] {
		job.Rows(0, area.Dy()) // in place, each row reads what its neighbours write
	} else {
		bleeders.Do(job, area.Dy(), area.Dx())
	}
}

func (b bleeding) Rows(top, bottom int) {
	for row := top; row < bottom; row++ {
		b.bleedRow(b.to.Row(row), b.area.Min.Y+row)
	}
}

// bleedRow takes colour from a pixel's neighbours, or if they are all clear from the next mipmap.
func (b *bleeding) bleedRow(to []uint8, y int) {
	row := b.pixels.Row(y)
	rows := [...][]uint8{b.pixels.Row(max(y-1, 0)), row, b.pixels.Row(min(y+1, b.pixels.Size.Y-1))}
	halfRow := b.half.Row(min(y/2, b.half.Size.Y-1))
	last := len(row) - bytesPerPixel
	alphaIn := func(column int) uint8 {
		at := min(column, last) + raster.Alpha
		return rows[0][at] | rows[1][at] | rows[2][at]
	}

	start := b.area.Min.X * bytesPerPixel
	end := start + len(to)
	copy(to, row[start:])
	for i := start; i < end; {
		for i < end && row[i+raster.Alpha] > faint {
			i += bytesPerPixel
		}
		here, right := alphaIn(max(i-bytesPerPixel, 0)), alphaIn(i)
		for ; i < end && row[i+raster.Alpha] <= faint; i += bytesPerPixel {
			left := here
			here = right
			right = alphaIn(i + bytesPerPixel)
			color := (*[3]uint8)(to[i-start:])
			if left|here|right == 0 {
				*color = [3]uint8(halfRow[min(i/(2*bytesPerPixel), b.half.Size.X-1)*bytesPerPixel:])
			} else {
				*color = meanColor(&rows, max(i-bytesPerPixel, 0), min(i+bytesPerPixel, last))
			}
		}
	}
}

// meanColor weighs by alpha the pixels that start at those two bytes of each row, and those between.
func meanColor(rows *[3][]uint8, first, last int) [3]uint8 {
	var red, green, blue, total uint32
	for _, row := range rows {
		for i := first; i <= last; i += bytesPerPixel {
			pixel := (*[4]uint8)(row[i:])
			alpha := uint32(pixel[raster.Alpha])
			red += alpha * uint32(pixel[0])
			green += alpha * uint32(pixel[1])
			blue += alpha * uint32(pixel[2])
			total += alpha
		}
	}
	mean := func(sum uint32) uint8 { return uint8((sum + total/2) / total) }
	return [3]uint8{mean(red), mean(green), mean(blue)}
}
