package render_test

import (
	"image"
	"testing"

	"github.com/takt-engine/takt/scene"
)

const stagePixels = 100 * 100

// wantEven fails unless every pixel is like the first, and that is neither black nor white.
func wantEven(t *testing.T, picture *image.NRGBA) {
	t.Helper()
	first := scene.Color(picture.NRGBAAt(0, 0))
	if first.R == 0 || first.R == 255 {
		t.Fatalf("the first pixel is %v", first)
	}
	for i := range stagePixels {
		if got := picture.NRGBAAt(i%100, i/100); apart(got, first) > 0 {
			t.Fatalf("pixel %d is %v, and the first %v", i, got, first)
		}
	}
}

// These crowds are several of a software renderer's portions. What is drawn twice, or never, shows as a spot.

func TestEachSpriteOfACrowdIsDrawnOnce(t *testing.T) {
	st := newStage(t)
	st.tick(func() {
		for i := range 4 * stagePixels {
			corner := vec2{float32(i % 100), float32(i / 100 % 100)}
			st.Screen.AddRect(corner, vec2{1, 1}, scene.White.WithAlpha(0.2)).SetOrigin(vec2{})
		}
	})
	wantEven(t, st.Picture())
}

func TestEachNodeOfACrowdIsDrawnOnce(t *testing.T) {
	for _, doubleSided := range []bool{false, true} {
		st := newStage(t)
		haze := &scene.Material{Color: scene.White.WithAlpha(0.3), Alpha: scene.Blend, Unlit: true}
		haze.DoubleSided = doubleSided
		st.tick(func() {
			for i := range stagePixels {
				middle := vec3{float32(i%100)/10 - 4.95, float32(i/100)/10 - 4.95, 0}
				st.Add(scene.Cube()).SetMaterial(haze).SetPosition(middle).SetScale(vec3{0.08, 0.08, 0.08})
			}
		})
		wantEven(t, st.Picture())
	}
}
