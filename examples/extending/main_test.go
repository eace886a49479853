package main

import (
	"testing"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func TestTheSkyIsBehindEverythingAndHasTheSunWhereItShinesFrom(t *testing.T) {
	game := newGame()
	game.Config.Window = window.Config{Width: 480, Height: 300, Samples: 4}
	play := enginetest.Start(t, game)
	picture := play.Picture()

	s := play.Scene()
	at, _ := s.Project(s.Sun.Direction.Mul(-500))
	if sun := picture.NRGBAAt(int(at[0]), int(at[1])); min(sun.R, sun.G, sun.B) < 225 {
		t.Errorf("the sun is %v", sun)
	}
	if zenith := picture.NRGBAAt(5, 5); zenith.B < 150 || zenith.R > 130 {
		t.Errorf("the top of the sky is %v", zenith)
	}
	if cube := picture.NRGBAAt(160, 170); cube.B > 60 {
		t.Errorf("the sky shows through the cube: %v", cube)
	}
	beside := picture.NRGBAAt(200, 118)
	if glass := picture.NRGBAAt(253, 118); glass.R > beside.R-30 || glass.R < 100 {
		t.Errorf("the sky is %v, and through the glass %v", beside, glass)
	}
	if enginetest.Updating() {
		play.Golden("../../docs/extending.png")
	}

	// Another view, with another camera, gets its sky with no more code.
	upwards := s.AddView(s)
	upwards.Area = scene.Area{Top: 0.5, Width: 0.5, Height: 0.5}
	upwards.Camera.Pitch = 1.5
	upwards.Camera.Distance = 0
	if zenith := play.Picture().NRGBAAt(20, 280); zenith.B < 150 || zenith.R > 130 {
		t.Errorf("looking up, the sky is %v", zenith)
	}
}
