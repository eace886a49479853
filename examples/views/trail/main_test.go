package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/examples/views/viewtest"
	"github.com/takt-engine/takt/scene"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// start runs the game with a tick for each frame.
func start(t *testing.T, framesASecond int) *enginetest.Player {
	t.Helper()
	game, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	game.Config.Loop.TickRate = float64(framesASecond)
	return viewtest.Start(t, game, 0)
}

// draw draws every frame, since a tail is made of them.
func draw(play *enginetest.Player, frames int) {
	for range frames {
		play.Run(1)
		play.Picture()
	}
}

// flash shows a white spot over black for one frame, and returns a function that tells how bright it is.
func flash(play *enginetest.Player) func() int {
	s := play.Scene()
	s.World.AddRect(mgl32.Vec2{}, s.Size, scene.Black).SetZ(-1)
	spot := s.Views()[0].Sees().World.AddCircle(mgl32.Vec2{30, 40}, 10, scene.White)
	draw(play, 1)
	spot.Remove()
	return func() int { return int(viewtest.At(play.Picture(), 30, 40).R) }
}

func TestATailHalvesInHalfASecondAtAnyFrameRate(t *testing.T) {
	for _, rate := range []int{10, 60, 144} {
		play := start(t, rate)
		brightness := flash(play)
		for _, want := range []int{128, 64} {
			draw(play, rate/2)
			got := brightness()
			// A half float may be rounded down in each frame.
			if got < want-8 || got > want+2 {
				t.Errorf("at %d frames a second the spot faded to %d, want %d", rate, got, want)
			}
		}
	}
}

func TestATailGoesAltogether(t *testing.T) {
	const rate = 30
	play := start(t, rate)
	brightness := flash(play)
	draw(play, 5*rate)
	got := brightness()
	if got != 0 {
		t.Errorf("after five seconds the spot is still at %d", got)
	}
}

func TestPicture(t *testing.T) {
	viewtest.SkipUnlessUpdating(t)
	play := start(t, 60)
	draw(play, 230)
	viewtest.Publish(play, "trail")
}
