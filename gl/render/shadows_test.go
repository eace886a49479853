package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/takt-engine/takt/scene"
)

// sunlitWall is how chalk looks under a stage's sun at 45°.
var sunlitWall = grey(0.5 * math.Sqrt(0.5))

// shadowPlay puts up a wall that fills the view, and returns a card that hangs out of sight between
// it and the sun. The card's shadow covers the pixels from 30 to 70 each way.
func (st *stage) shadowPlay(wall, card *scene.Material) scene.Node {
	st.Sun.Direction = vec3{1, 0, -1}
	st.Sun.Shadows = true
	st.Sun.ShadowSize = 512
	st.card(wall, 20)
	return st.card(card, 4).SetPosition(vec3{-8, 0, 8})
}

func TestWhatCastsAShadow(t *testing.T) {
	tests := []struct {
		name     string
		material scene.Material
		want     scene.Color
	}{
		{name: "opaque does", want: scene.Black},
		{name: "unlit does", material: scene.Material{Unlit: true}, want: scene.Black},
		{name: "NoShadow does not", material: scene.Material{NoShadow: true}, want: sunlitWall},
		{name: "blended does not", material: scene.Material{Alpha: scene.Blend}, want: sunlitWall},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			st := newStage(t)
			st.shadowPlay(chalk, &test.material)
			st.shows(pixels{middle: test.want})
		})
	}
}

func TestAShadowComesAndGoesDuringPlay(t *testing.T) {
	st := newStage(t)
	material := &scene.Material{}
	card := st.shadowPlay(chalk, material)
	st.shows(pixels{middle: scene.Black})

	material.NoShadow = true
	st.shows(pixels{middle: sunlitWall})

	material.NoShadow = false
	st.shows(pixels{middle: scene.Black})

	card.SetHidden(true)
	st.shows(pixels{middle: sunlitWall})
}

func TestWhatCastsNoShadowStillTakesOne(t *testing.T) {
	st := newStage(t)
	st.shadowPlay(&scene.Material{Roughness: 1, NoShadow: true}, chalk)
	st.shows(pixels{middle: scene.Black, {80, 50}: sunlitWall})
}

func TestTheSunShinesThroughTheHolesOfACutout(t *testing.T) {
	left := image.Pt(40, 50)
	right := image.Pt(60, 50)
	halves := picture(2, scene.White.WithAlpha(0.4), scene.White.WithAlpha(0.6)).WithFilter(scene.Nearest)
	material := &scene.Material{Alpha: scene.Cutout, ColorMap: scene.Map{Image: halves}}
	st := newStage(t)
	st.shadowPlay(chalk, material)
	st.shows(pixels{left: sunlitWall, right: scene.Black})

	// The hole moves with the map.
	material.ColorMap.Offset = vec2{0.5, 0}
	st.shows(pixels{left: scene.Black, right: sunlitWall})

	// Both halves are above this cutoff.
	material.Cutoff = 0.3
	st.shows(pixels{left: scene.Black, right: scene.Black})

	// The material's own alpha brings them down to 0.24 and 0.36.
	material.Color = scene.White.WithAlpha(0.6)
	st.shows(pixels{left: scene.Black, right: sunlitWall})

	// An opaque material ignores alpha.
	material.Alpha = scene.Opaque
	st.shows(pixels{left: scene.Black, right: scene.Black})
}

func TestAShadowFollowsAVertexShader(t *testing.T) {
	st := newStage(t)
	shifted := st.shader("shifted.vert", `
#include "takt/vertex.glsl"

void main() {
    emit(aPosition - vec3(0.5, 0.0, 0.0), aNormal);
}`)
	st.shadowPlay(chalk, &scene.Material{Shader: shifted})
	// Half of the card's side is 20 pixels, so the shadow lies from 10 to 50.
	st.shows(pixels{{20, 50}: scene.Black, {60, 50}: sunlitWall})
}
