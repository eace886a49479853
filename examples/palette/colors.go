package main

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

const (
	hues   = 12
	shades = 7
)

// colorOf returns the colour of a hue and a shade. Each channel is a wave round the circle of hues,
// which is strongest in the middle shades.
func colorOf(swatch image.Point) scene.Color {
	lightness := 0.88 - 0.11*float64(swatch.Y)
	strength := 0.8 * min(lightness, 1-lightness)
	channel := func(peak float64) uint8 {
		wave := math.Cos(2 * math.Pi * (float64(swatch.X)/hues - peak))
		return uint8(255 * mgl32.Clamp(float32(lightness+strength*wave), 0, 1))
	}
	return scene.Color{R: channel(0), G: channel(1.0 / 3), B: channel(2.0 / 3), A: 255}
}

// icon is four of the swatches.
func icon() image.Image {
	const side, half = 64, 32
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			quarter := x/half + 2*(y/half)
			picture.Set(x, y, colorOf(image.Pt(quarter*hues/4, shades/2)))
		}
	}
	return picture
}
