package render

import (
	"slices"

	"github.com/takt-engine/takt/internal/raster"
)

// faint is the most alpha at which a pixel's own colour is not to be trusted.
const faint = 8

// bleed gives each clear pixel of a picture and its mipmaps the colour of what is near it. The GPU filters
// colour with no regard to alpha, and would otherwise mix in the black that paint programs leave there.
func bleed(levels []raster.Raster[uint8]) {
	for i := range slices.Backward(levels[:len(levels)-1]) {
		for y := range levels[i].Size.Y {
			bleedRow(&levels[i], &levels[i+1], y)
		}
	}
}

// bleedRow takes colour from a pixel's neighbours, or if they are all clear from the next mipmap.
func bleedRow(pixels, half *raster.Raster[uint8], y int) {
	row := pixels.Row(y)
	rows := [...][]uint8{pixels.Row(max(y-1, 0)), row, pixels.Row(min(y+1, pixels.Size.Y-1))}
	halfRow := half.Row(min(y/2, half.Size.Y-1))
	last := len(row) - bytesPerPixel
	alphaIn := func(column int) uint8 {
		at := min(column, last) + raster.Alpha
		return rows[0][at] | rows[1][at] | rows[2][at]
	}

	here, right := uint8(0), alphaIn(0)
	for i := 0; i <= last; i += bytesPerPixel {
		left := here
		here = right
		right = alphaIn(i + bytesPerPixel)
		color := (*[3]uint8)(row[i:])
		switch {
		case row[i+raster.Alpha] > faint:
		case left|here|right == 0:
			*color = [3]uint8(halfRow[min(i/(2*bytesPerPixel), half.Size.X-1)*bytesPerPixel:])
		default:
			*color = meanColor(&rows, max(i-bytesPerPixel, 0), min(i+bytesPerPixel, last))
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
