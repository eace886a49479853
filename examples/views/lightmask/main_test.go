package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/examples/views/viewtest"
	"github.com/takt-engine/takt/scene"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func start(t *testing.T) *enginetest.Player {
	t.Helper()
	game, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	return viewtest.Start(t, game, 0)
}

// whiten covers the level in white, so that the picture is the light itself.
func whiten(s *scene.Scene) {
	s.World.AddRect(mgl32.Vec2{-500, -500}, mgl32.Vec2{1500, 1500}, scene.White).SetZ(1)
}

// lights returns the layer of the lights, with all of them hidden.
func lights(t *testing.T, s *scene.Scene) *scene.Layer {
	t.Helper()
	for _, layer := range s.Layers() {
		if layer.Tags != lightTag {
			continue
		}
		for light := range layer.All() {
			light.SetHidden(true)
		}
		return layer
	}
	t.Fatal("no layer has the lights' tag")
	return nil
}

func TestLightsAddUpWhereTheyAreInTheWorld(t *testing.T) {
	play := start(t)
	s := play.Scene()
	play.Run(100)
	whiten(s)
	layer := lights(t, s)
	// A new view starts with a copy of the camera, so only a later change shows that it is shared.
	s.Camera2D.Zoom = 2
	at := s.Camera2D.Follow.Position().Add(mgl32.Vec2{60, -30}) // at 360, 90 in the picture
	layer.AddCircle(at, 20, scene.RGB(0x800000)).SetBlend(scene.Additive)
	layer.AddCircle(at, 20, scene.RGB(0x206000)).SetBlend(scene.Additive)
	picture := play.Picture()

	lit := viewtest.At(picture, 360, 90)
	if !viewtest.Alike(lit, scene.RGB(0x303c68+0x800000+0x206000)) {
		t.Errorf("white under both lights is %v", lit)
	}
	unlit := viewtest.At(picture, 360, 210)
	if !viewtest.Alike(unlit, moonlight) {
		t.Errorf("white far from them is %v", unlit)
	}
}

func TestLightMultipliesTheWorld(t *testing.T) {
	play := start(t)
	s := play.Scene()
	play.Run(100)
	s.World.AddCircle(s.Camera2D.Follow.Position(), 10, scene.RGB(0x00ff00)).SetZ(1)

	got := viewtest.At(play.Picture(), 240, 150)
	if got.R != 0 || got.B != 0 || got.G < 240 {
		t.Errorf("pure green under the lantern is %v", got)
	}
}

func TestTheHUDStaysBright(t *testing.T) {
	play := start(t)
	play.Run(150)
	viewtest.CheckWhiteHUD(t, play)
	viewtest.Publish(play, "lightmask")
}
