// Realruns is a game whose ticks do a chosen amount of arithmetic, to try the gate on.
package main

import (
	"math"
	"os"
	"strconv"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

// steps takes about a millisecond.
const steps = 150_000

func main() {
	// It is not a flag, since runs with different flags are not compared.
	slowdown, err := strconv.ParseFloat(os.Getenv("SLOWDOWN"), 64)
	if err != nil {
		engine.Exit(err)
	}

	s := scene.New()
	s.Sun.Shadows = false
	cube := s.Add(scene.Cube())
	update := func(*engine.Tick) error {
		x := 1.0
		for range int(steps * slowdown) {
			x = math.Sqrt(x + 2)
		}
		cube.SetHidden(x < 0) // so that the compiler cannot drop the work
		return nil
	}
	engine.Main(engine.Game{Scene: s, Update: update})
}
