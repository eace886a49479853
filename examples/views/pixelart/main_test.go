package main

import (
	"image"
	"testing"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/examples/views/viewtest"
	"github.com/takt-engine/takt/scene"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

const scale = 3 // of a screen of 160 by 100, in a picture

// showOnly hides all layers but one.
func showOnly(s *scene.Scene, order int) {
	for _, layer := range s.Layers() {
		layer.Hidden = layer.Order != order
	}
}

// isMovedLeft reports whether after is before, moved left by so many pixels.
func isMovedLeft(before, after *image.NRGBA, pixels int) bool {
	for y := range viewtest.Height {
		for x := range viewtest.Width - pixels {
			if after.NRGBAAt(x, y) != before.NRGBAAt(x+pixels, y) {
				return false
			}
		}
	}
	return true
}

func TestEachLargePixelIsOneColorWhileTheSailsTurn(t *testing.T) {
	play := viewtest.Start(t, newGame(), 0)
	for range 3 {
		play.Run(25)
		play.Scene().Camera2D.Scroll[0] = 0
		picture := play.Picture()
		for y := range viewtest.Height {
			for x := range viewtest.Width {
				if picture.NRGBAAt(x, y) != picture.NRGBAAt(x-x%scale, y-y%scale) {
					t.Fatalf("pixel %d, %d differs from the corner of its block", x, y)
				}
			}
		}
	}
	viewtest.Publish(play, "pixelart")
}

func TestEachLayerMovesBySingleScreenPixels(t *testing.T) {
	play := viewtest.Start(t, newGame(), 0)
	s := play.Scene()
	play.Run(40)

	// How far the camera must go to move each layer by a third of a large pixel.
	for order, step := range map[int]float32{0: 1.0 / 3, -1: 2.0 / 3, -2: 4.0 / 3} {
		showOnly(s, order)
		s.Camera2D.Scroll[0] = 0
		first := play.Picture()
		for steps := 1; steps <= scale+1; steps++ {
			s.Camera2D.Scroll[0] = step * float32(steps)
			picture := play.Picture()
			if !isMovedLeft(first, picture, steps) || isMovedLeft(first, picture, 0) {
				t.Errorf("layer %d has not moved by %d pixels after as many steps", order, steps)
			}
		}
	}
}
