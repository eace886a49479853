// Step 4 again: package loop in place of the hand-written one.
package main

import (
	"context"
	"log"
	"math"
	"time"

	"github.com/takt-engine/takt/examples/tutorial/triangle"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/window"
)

const (
	speed = 2   // radians a second
	swing = 0.7 // how far the triangle goes to each side
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	w, err := window.Open(window.Config{Title: "A fixed step", Width: 480, Height: 300})
	if err != nil {
		return err
	}
	defer w.Close()
	shape, err := triangle.New()
	if err != nil {
		return err
	}
	defer shape.Delete()

	l, err := loop.New(loop.Config{TickRate: 10})
	if err != nil {
		return err
	}

	var angle, previous float64
	return l.Run(context.Background(), loop.Hooks{
		Display: func() loop.Display {
			return loop.Display{VSync: w.VSync(), Rate: w.RefreshRate(), Minimised: w.Minimised()}
		},
		Input: func() error {
			w.Poll()
			if w.ShouldClose() {
				return loop.Stop
			}
			return nil
		},
		Update: func(dt time.Duration) error {
			previous = angle
			angle += speed * dt.Seconds()
			return nil
		},
		Render: func(blend float32) error {
			shown := previous + (angle-previous)*float64(blend)
			x := swing * math.Sin(shown)
			shape.Draw(w.Pixels(), float32(x), 0)
			return nil
		},
		Present: w.Swap,
	})
}
