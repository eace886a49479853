package render_test

import (
	"math"
	"testing"

	"github.com/takt-engine/takt/scene"
)

// passedByGlass is the share that a pane does not mirror, when it is seen head on.
const passedByGlass = 0.96

func TestGlassAddsItsShineToWhatIsBehind(t *testing.T) {
	st := newStage(t)
	st.Sun.Intensity = 0
	st.card(&scene.Material{Transmission: 1, Roughness: 0.5, Emissive: red, Glow: 0.2}, 8)
	st.shows(pixels{middle: {R: grey(0.2).R}})
}

func TestGlassTintsWhatIsBehind(t *testing.T) {
	bothWays(t, func(_ *testing.T, st *stage) {
		st.Sun.Intensity = 0
		st.Background = scene.White
		lit := st.shader("lit.frag", litAsUsual)
		for _, shader := range []*scene.Shader{nil, lit} {
			tint := scene.Color{R: 255, G: grey(0.5).G, A: 255}
			pane := st.card(&scene.Material{Color: tint, Transmission: 1, Shader: shader}, 8)
			st.shows(pixels{middle: {R: grey(passedByGlass).R, G: grey(passedByGlass / 2).G}})
			pane.SetColor(scene.White.WithAlpha(0))
			st.shows(pixels{middle: scene.White})
		}
	})
}

func TestGlassWithAShaderThatKnowsNothingOfItIsBlended(t *testing.T) {
	for _, head := range []string{"out vec4 fragColor;", `#include "takt/surface.glsl"`} {
		st := newStage(t)
		st.Background = blue
		own := st.shader("own.frag", head+"\nvoid main() { fragColor = vec4(1.0, 0.0, 0.0, 0.5); }")
		st.card(&scene.Material{Transmission: 1, Shader: own}, 8)
		st.shows(pixels{middle: scene.RGB(0x800080)})
	}
}

func TestFogHidesGlassAndDoesNotThickenBehindIt(t *testing.T) {
	st := newStage(t)
	st.ToneMap = scene.NoToneMap
	st.Sun.Intensity = 0
	st.Background = grey(0.5)
	st.card(&scene.Material{Color: red, Transmission: 1}, 8)
	st.Fog.Density = 0.1
	clearness := math.Exp(-1)
	st.shows(pixels{middle: {
		R: grey(0.5 * (1 - clearness*(1-passedByGlass))).R,
		G: grey(0.5 * (1 - clearness)).G,
		B: grey(0.5 * (1 - clearness)).B,
	}})
}
