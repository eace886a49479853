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
			if in.Apply(w.Poll()...); w.ShouldClose() {
				return loop.Stop
			}
			return nil
		},
		Update: func(dt time.Duration) error {
			defer in.Clear() // what was pressed belongs to this tick alone
			if in.Pressed(input.KeySpace) {
				at = mgl32.Vec2{}
			}
			previous, at = at, at.Add(in.Direction().Mul(float32(dt.Seconds())))
			at = mgl32.Vec2{mgl32.Clamp(at[0], -0.7, 0.7), mgl32.Clamp(at[1], -0.6, 0.6)}
			return nil
		},
		Render: func(blend float32) error {
			shown := previous.Add(at.Sub(previous).Mul(blend))
			shape.Draw(w.Pixels(), shown[0], -shown[1])
			return nil
		},
		Present: w.Swap,
	})
}
