package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// barLength returns how many pixels of the top row are white.
func barLength(picture image.Image) (length int) {
	for x := range picture.Bounds().Dx() {
		if color.GrayModel.Convert(picture.At(x, 0)) == (color.Gray{Y: 255}) {
			length++
		}
	}
	return length
}

func TestEachPictureIsOneTickAfterTheLast(t *testing.T) {
	const (
		frames = 4
		step   = 10 // pixels a frame
	)
	s := scene.New()
	bar := s.Screen.AddRect(mgl32.Vec2{-100, 0}, mgl32.Vec2{100, 8}, scene.White)
	game := engine.Game{Scene: s}
	game.Update = func(t *engine.Tick) error {
		bar.Move(mgl32.Vec2{step * framesASecond * t.Dt, 0})
		return nil
	}
	game.Config = engine.Config{Window: window.Config{Width: 64, Height: 32, Hidden: true}, Frames: frames}

	var film bytes.Buffer
	enginetest.OnMain(t, func() error {
		_, err := engine.Run(t.Context(), filmed(game, &film))
		return err
	})

	for frame := 1; frame <= frames; frame++ {
		picture, err := png.Decode(&film)
		if err != nil {
			t.Fatalf("frame %d: %v", frame, err)
		}
		if length := barLength(picture); length != frame*step {
			t.Errorf("in frame %d the bar is %d long", frame, length)
		}
	}
	if film.Len() > 0 {
		t.Error("there are more pictures than frames")
	}
}
