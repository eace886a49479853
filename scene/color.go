package scene

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/srgb"
)

// A Color is in sRGB, as an image editor shows it, and is not multiplied by its alpha.
type Color struct{ R, G, B, A uint8 }

// The plainest colours.
var (
	White = Color{R: 255, G: 255, B: 255, A: 255}
	Black = Color{A: 255}
)

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) Color {
	return Color{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// LinearColor returns the colour with those amounts of light and that alpha, each from 0 to 1.
func LinearColor(v mgl32.Vec4) Color {
	return Color{R: srgb.Encode(v[0]), G: srgb.Encode(v[1]), B: srgb.Encode(v[2])}.WithAlpha(v[3])
}

// WithAlpha returns the colour with an opacity from 0 to 1.
func (c Color) WithAlpha(alpha float32) Color {
	c.A = uint8(mgl32.Clamp(alpha, 0, 1)*255 + 0.5)
	if c == (Color{}) {
		c.B = 1 // the zero Color stands for "not set"
	}
	return c
}

// Linear returns the amounts of light in the colour, and its alpha.
func (c Color) Linear() mgl32.Vec4 {
	return mgl32.Vec4{srgb.Decode(c.R), srgb.Decode(c.G), srgb.Decode(c.B), float32(c.A) / 255}
}

// RGBA makes a Color a [color.Color].
func (c Color) RGBA() (r, g, b, a uint32) { return color.NRGBA(c).RGBA() }
