package main

import (
	"image"
	"math"

	"github.com/takt-engine/takt/scene"
)

const panelSide, panelCorner = 24, 10

var (
	glow  = paint(128, glowAt)
	panel = paint(panelSide, panelAt).NineSlice(panelCorner, panelCorner, panelCorner, panelCorner)
)

// paint returns a square image, given the colour at each distance across and down from its middle.
func paint(side int, at func(x, y float64) scene.Color) *scene.Image {
	pixels := image.NewNRGBA(image.Rect(0, 0, side, side))
	middle := float64(side-1) / 2
	for y := range side {
		for x := range side {
			pixels.Set(x, y, at(math.Abs(float64(x)-middle), math.Abs(float64(y)-middle)))
		}
	}
	return scene.NewImage(pixels)
}

func glowAt(x, y float64) scene.Color {
	const radius = 64
	left := max(1-math.Hypot(x, y)/radius, 0)
	return scene.White.WithAlpha(float32(left * left * (3 - 2*left)))
}

// panelAt paints a rounded box with a bright rim.
func panelAt(x, y float64) scene.Color {
	const straight, rim = panelSide/2 - panelCorner, 2
	depth := panelCorner - math.Hypot(max(x-straight, 0), max(y-straight, 0))
	if depth > rim {
		return scene.RGB(0x101a34).WithAlpha(0.9)
	}
	return scene.RGB(0x5c9ce0).WithAlpha(float32(depth + 0.5))
}
