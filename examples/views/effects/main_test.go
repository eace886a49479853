package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/examples/views/viewtest"
	"github.com/takt-engine/takt/scene"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func start(t *testing.T, samples int) *enginetest.Player {
	t.Helper()
	game, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	return viewtest.Start(t, game, samples)
}

// addAlone adds a ball straight ahead of the camera, and shows nothing else.
func addAlone(s *scene.Scene, size float32, color scene.Color) scene.Node {
	const tag scene.Tags = 1
	s.Only = tag
	s.Camera = scene.Camera{}
	return viewtest.AddBall(s, mgl32.Vec3{0, 0, -3}, size, color).SetTags(tag)
}

func TestFogHidesMoreOfWhatIsFurther(t *testing.T) {
	play := start(t, 0)
	ball := addAlone(play.Scene(), 2, scene.Black)
	for distance, hidden := range map[float32]float32{halfHiddenAt: 1.0 / 2, 2 * halfHiddenAt: 15.0 / 16} {
		ball.SetPosition(mgl32.Vec3{0, 0, -distance - 1})
		got := viewtest.At(play.Picture(), 240, 150)
		want := scene.LinearColor(fogColor.Linear().Mul(hidden))
		if !viewtest.Alike(got, want) {
			t.Errorf("black at a distance of %v is %v, want %v", distance, got, want)
		}
	}
}

func TestOnlyBrightLightSpillsAndAsFarEachWay(t *testing.T) {
	play := start(t, 0)
	ball := addAlone(play.Scene(), 0.15, scene.White) // 8 pixels in radius
	// round returns the colours at a distance to the right of the ball, to its left, below and above it.
	round := func(pixels int) []scene.Color {
		picture := play.Picture()
		return []scene.Color{
			viewtest.At(picture, 240+pixels, 150),
			viewtest.At(picture, 239-pixels, 150),
			viewtest.At(picture, 240, 150+pixels),
			viewtest.At(picture, 240, 149-pixels),
		}
	}

	for _, c := range round(18) {
		if !viewtest.Alike(c, fogColor) {
			t.Errorf("beside a ball that is merely white, the sky is %v", c)
		}
	}

	ball.SetMaterial(&scene.Material{Emissive: scene.White, Glow: 10})
	halo := round(18) // further than the blur would reach at the full size
	for _, c := range halo {
		if c.R < fogColor.R+30 || !viewtest.Alike(c, halo[0]) {
			t.Fatalf("round a bright ball, the sky is %v", halo)
		}
	}
	for _, c := range round(45) {
		if !viewtest.Alike(c, fogColor) {
			t.Errorf("far from a bright ball, the sky is %v", c)
		}
	}
}

func TestTheHUDStaysSharp(t *testing.T) {
	play := start(t, 4)
	play.Run(110)
	viewtest.CheckWhiteHUD(t, play)
	viewtest.Publish(play, "effects")
}
