package main

import (
	"image"
	"image/color"

	"github.com/takt-engine/takt/gl"
)

const side = 16 // of the picture, in texels

var (
	plank = color.NRGBA{R: 200, G: 136, B: 72, A: 255}
	beam  = color.NRGBA{R: 240, G: 188, B: 116, A: 255}
	gap   = color.NRGBA{R: 124, G: 76, B: 44, A: 255}
)

// woodAt paints the side of a crate: planks in a frame, with a brace across them.
func woodAt(x, y int) color.NRGBA {
	fromEdge := min(x, y, side-1-x, side-1-y)
	switch {
	case fromEdge == 0:
		return gap
	case fromEdge <= 2, x == y, x == y+1, x == y-1:
		return beam
	case fromEdge == 3, x%3 == 0:
		return gap
	default:
		return plank
	}
}

func newWoodTexture() *gl.Texture {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			picture.SetNRGBA(x, y, woodAt(x, y))
		}
	}

	texture := gl.NewTexture(picture.Rect.Size(), gl.RGBA, gl.AllLevels)
	texture.Slice(0, 0).SetImage(picture) // the only layer, at its full size
	texture.SetSampling(gl.Sampling{Nearest: true, Mipmaps: true})
	return texture
}
