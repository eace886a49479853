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

	blending := flag.Bool("blend", true, "draw between the last two ticks")
	flag.Parse()

	const tick = time.Second / 10 // slow enough to see
	var angle, previous float64
	var owed time.Duration
	for last := time.Now(); !w.ShouldClose(); w.Swap(1) {
		w.Poll()
		now := time.Now()
		owed, last = min(owed+now.Sub(last), 4*tick), now // the cap keeps a stall from snowballing
		for ; owed >= tick; owed -= tick {
			previous, angle = angle, angle+2*tick.Seconds()
		}
		shown := angle
		if *blending {
			shown = previous + (angle-previous)*float64(owed)/float64(tick)
		}
		shape.Draw(w.Pixels(), float32(0.7*math.Sin(shown)), 0)
	}
	return nil
}
