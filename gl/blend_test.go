package gl_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
)

func TestBlends(t *testing.T) {
	there := mgl32.Vec4{0.2, 0.4, 0.8, 0.5}
	drawn := mgl32.Vec4{1, 0.5, 0, 0.25}
	sum := func(equation gl.Equation) gl.Blend {
		return gl.Blend{Source: gl.One, Destination: gl.One, Equation: equation}
	}
	cases := map[string]struct {
		blend gl.Blend
		want  mgl32.Vec4
	}{
		"none":             {want: drawn},
		"alpha":            {blend: gl.AlphaBlend, want: mgl32.Vec4{0.4, 0.425, 0.6, 0.625}},
		"premultiplied":    {blend: gl.PremultipliedBlend, want: mgl32.Vec4{1.15, 0.8, 0.6, 0.625}},
		"additive":         {blend: gl.AdditiveBlend, want: mgl32.Vec4{1.2, 0.9, 0.8, 0.75}},
		"multiply":         {blend: gl.MultiplyBlend, want: mgl32.Vec4{0.2, 0.2, 0, 0.125}},
		"subtract":         {blend: sum(gl.Subtract), want: mgl32.Vec4{0.8, 0.1, -0.8, -0.25}},
		"reverse subtract": {blend: sum(gl.ReverseSubtract), want: mgl32.Vec4{-0.8, -0.1, 0.8, 0.25}},
		"min":              {blend: gl.Blend{Equation: gl.Min}, want: mgl32.Vec4{0.2, 0.4, 0, 0.25}},
		"max":              {blend: gl.Blend{Equation: gl.Max}, want: mgl32.Vec4{1, 0.5, 0.8, 0.5}},
		"alpha is kept": {
			blend: gl.Blend{Source: gl.One, DestinationAlpha: gl.One},
			want:  mgl32.Vec4{1, 0.5, 0, 0.5},
		},
		"colour is kept": {
			blend: gl.Blend{Destination: gl.One, SourceAlpha: gl.One},
			want:  mgl32.Vec4{0.2, 0.4, 0.8, 0.25},
		},
	}
	inLab(t, func(l *lab) {
		target := l.target(onePixel, gl.RGBA32F)
		for name, c := range cases {
			gl.State{Blend: c.blend}.Apply()
			gl.ClearColor(0, there)
			l.paint(patch{color: drawn})
			l.near(name, floatsOf(target, 0), c.want[:]...)
		}
	})
}
