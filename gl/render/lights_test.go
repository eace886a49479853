package render_test

import (
	"testing"

	"github.com/takt-engine/takt/scene"
)

// lamp adds a light that hangs that far before the middle of a card, and gives it that much light.
// The camera is 10 before the card, so a higher lamp is a nearer one.
func (st *stage) lamp(color scene.Color, height, light float32) {
	source := &scene.Light{
		Color:     color,
		Intensity: light * height * height, // it falls with the square of the distance
		Range:     1000,                    // too long to dim it
	}
	st.AddLight(source).SetPosition(vec3{0, 0, height})
}

func TestOfTooManyLightsTheNearestShine(t *testing.T) {
	st := newStage(t)
	st.Sun.Intensity = 0
	st.card(chalk, 8)

	// The green lamps are the nearest, and leave one place, which is the blue one's. The red ones
	// are the farthest, and are added among the others so that the order of adding cannot decide.
	const greens = scene.MaxLights - 1
	for i := range greens {
		if i%50 == 0 {
			st.lamp(red, 2, 0.1)
		}
		st.lamp(green, 4, 0.5/greens)
	}
	st.lamp(blue, 3, 0.25)

	st.shows(pixels{middle: {G: grey(0.5).G, B: grey(0.25).B, A: 255}})
}

func TestLightsThatDoNotReachTheViewTakeNoPlace(t *testing.T) {
	st := newStage(t)
	st.Sun.Intensity = 0
	st.card(chalk, 8)

	// These are 2 behind the camera, and so nearer to it than the lamp.
	for range scene.MaxLights {
		st.AddLight(&scene.Light{Intensity: 1, Range: 1}).SetPosition(vec3{0, 0, 12})
	}
	st.lamp(scene.White, 3, 0.5)

	st.shows(pixels{middle: grey(0.5)})
}

func TestAScenesFirstLightMayComeDuringPlay(t *testing.T) {
	st := newStage(t)
	st.Sun.Intensity = 0
	st.Add(scene.Cube()).SetMaterial(&scene.Material{Roughness: 1})
	st.shows(pixels{{50, 50}: scene.Black})
	for range 2 {
		st.AddLight(&scene.Light{Kind: scene.Directional, Intensity: 0.25})
	}
	st.shows(pixels{{50, 50}: grey(0.5)})
}
