// Step 4: a fixed time step, and blending, written out.
package main

import (
	"flag"
	"log"
	"math"
	"time"

	"github.com/takt-engine/takt/examples/tutorial/triangle"
	"github.com/takt-engine/takt/window"
)

const (
	tick  = time.Second / 10 // slow enough to see
	speed = 2                // radians a second
	swing = 0.7              // how far the triangle goes to each side
)

var blending = flag.Bool("blend", true, "draw between the last two ticks")

func main() {
	flag.Parse()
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

	var angle, previous float64
	var owed time.Duration // time that has passed, and that no tick has spent yet
	last := time.Now()
	for !w.ShouldClose() {
		w.Poll()

		now := time.Now()
		owed += now.Sub(last)
		owed = min(owed, 4*tick) // the cap keeps a stall from snowballing
		last = now

		for owed >= tick {
			previous = angle
			angle += speed * tick.Seconds()
			owed -= tick
		}

		shown := angle
		if *blending {
			blend := float64(owed) / float64(tick)
			shown = previous + (angle-previous)*blend
		}
		x := swing * math.Sin(shown)
		shape.Draw(w.Pixels(), float32(x), 0)
		w.Swap(1)
	}
	return nil
}
