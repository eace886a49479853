// Step 5: input. The arrows steer, and Space goes back to the middle.
package main

import (
	"context"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/examples/tutorial/triangle"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/window"
)

// How far the triangle may go from the middle.
const (
	maxX = 0.7
	maxY = 0.6
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	w, err := window.Open(window.Config{Title: "Input", Width: 480, Height: 300})
	if err != nil {
		return err
	}
	defer w.Close()
	shape, err := triangle.New()
	if err != nil {
		return err
	}
	defer shape.Delete()

	l, err := loop.New(loop.Config{})
	if err != nil {
		return err
	}

	var in input.State
	var at, previous mgl32.Vec2
	return l.Run(context.Background(), loop.Hooks{
		Display: func() loop.Display {
			return loop.Display{VSync: w.VSync(), Rate: w.RefreshRate(), Minimised: w.Minimised()}
		},
		Input: func() error {
			events := w.Poll()
			in.Apply(events...)
			if w.ShouldClose() {
				return loop.Stop
			}
			return nil
		},
		Update: func(dt time.Duration) error {
			defer in.Clear() // what was pressed belongs to this tick alone
			if in.Pressed(input.KeySpace) {
				at = mgl32.Vec2{}
			}
			previous = at

			step := in.Direction().Mul(float32(dt.Seconds()))
			at = at.Add(step)
			at[0] = mgl32.Clamp(at[0], -maxX, maxX)
			at[1] = mgl32.Clamp(at[1], -maxY, maxY)
			return nil
		},
		Render: func(blend float32) error {
			shown := previous.Add(at.Sub(previous).Mul(blend))
			shape.Draw(w.Pixels(), shown[0], -shown[1]) // input has y down, and OpenGL has it up
			return nil
		},
		Present: w.Swap,
	})
}
