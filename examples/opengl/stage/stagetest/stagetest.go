// Package stagetest photographs the OpenGL examples for their tests.
package stagetest

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/examples/opengl/stage"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/window"
)

// Size is that of a photograph.
var Size = image.Pt(480, 300)

// Photograph returns an example's picture at some time.
func Photograph(t *testing.T, example stage.Example, seconds float32) *image.NRGBA {
	t.Helper()
	var picture *image.NRGBA
	play(t, example, func(draw stage.Draw) error {
		// A frame of another shape comes first, as it does when a window is resized.
		if _, err := shoot(draw, image.Pt(1, 7), seconds+1); err != nil {
			return err
		}
		var err error
		picture, err = shoot(draw, Size, seconds)
		return err
	})
	return picture
}

func shoot(draw stage.Draw, size image.Point, seconds float32) (*image.NRGBA, error) {
	screen, err := gl.NewTarget(size, stage.Samples)
	if err != nil {
		return nil, err
	}
	defer screen.Delete()
	if err := draw(screen, seconds); err != nil {
		return nil, err
	}
	return screen.Read(), nil
}

// Publish writes a picture to docs/opengl/NAME.png, if the test was run with -update.
func Publish(t *testing.T, name string, picture image.Image) {
	t.Helper()
	if !enginetest.Updating() {
		return
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join("..", "..", "..", "docs", "opengl", name+".png")
	if err := os.WriteFile(path, encoded.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}

// CheckSteadyFrames fails the test if an example allocates once it has drawn its first frames.
func CheckSteadyFrames(t *testing.T, example stage.Example) {
	t.Helper()
	play(t, example, func(draw stage.Draw) error {
		const frames = 4 // in one run, since AllocsPerRun rounds down
		screen := gl.Screen(image.Pt(32, 20))
		var err error
		allocations := testing.AllocsPerRun(1, func() {
			for frame := range frames {
				err = errors.Join(err, draw(&screen, float32(frame)))
			}
		})
		if allocations != 0 {
			t.Errorf("%d frames made %v allocations", frames, allocations)
		}
		return err
	})
}

// play runs an example in a hidden window, and checks that it leaves no error and no object behind.
func play(t *testing.T, example stage.Example, frames stage.Play) {
	t.Helper()
	enginetest.OnMain(t, func() error {
		w, err := window.Open(window.Config{Width: Size.X, Height: Size.Y, Samples: stage.Samples, Hidden: true})
		if err != nil {
			return err
		}
		defer w.Close()
		if _, err := gl.Init(); err != nil {
			return err
		}
		before := gl.Live()
		err = example(frames)
		if left := gl.Live() - before; left != 0 {
			t.Errorf("%d objects are left", left)
		}
		return errors.Join(err, gl.Check())
	})
}
