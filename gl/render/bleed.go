package render

import (
	"encoding/binary"
	"image"
	"math"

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
	start := b.area.Min.X * bytesPerPixel
	end := start + len(to)

	copy(to, row[start:])
	for i := start; i < end; {
		switch alpha := row[i+raster.Alpha]; {
		case alpha == math.MaxUint8:
			i += raster.OpaqueRun(row[i:end])
			continue
		case alpha > faint:
			i += bytesPerPixel
			continue
		}

		left := max(i-bytesPerPixel, 0)
		farFromAll := end
		if seen := firstSeen(&rows, left, min(end, last)); seen >= 0 {
			farFromAll = seen - bytesPerPixel
		}
		if farFromAll <= i {
			*(*[3]uint8)(to[i-start:]) = meanColor(&rows, left, min(i+bytesPerPixel, last))
			i += bytesPerPixel
		} else {
			takeFromHalf(to[i-start:farFromAll-start], halfRow, i/bytesPerPixel)
			i = farFromAll
		}
	}
}

// firstSeen returns the byte at which the first column starts that is not clear in all three rows, or else -1.
// It looks from one such byte to another.
func firstSeen(rows *[3][]uint8, first, last int) int {
	end := last + bytesPerPixel
	above, row, below := rows[0][:end], rows[1][:end], rows[2][:end]
	for i := first + raster.Alpha; i < end; i += bytesPerPixel {
		if above[i]|row[i]|below[i] != 0 {
			return i - raster.Alpha
		}
	}
	return -1
}

// takeFromHalf colours clear pixels, of which the first is in that column.
func takeFromHalf(to, halfRow []uint8, column int) {
	const color = 0xffffff
	last := len(halfRow) - bytesPerPixel
	for i := 0; i < len(to); i += bytesPerPixel {
		at := min(column>>1*bytesPerPixel, last)
		binary.LittleEndian.PutUint32(to[i:i+4], binary.LittleEndian.Uint32(halfRow[at:at+4])&color)
		column++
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
