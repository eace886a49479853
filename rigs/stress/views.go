package main

import (
	"math"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

// gridSide is how many views fit across the window, and down it.
const gridSide = 4

// inViews shows a load in up to 16 views. Each moves as the first does, and looks from a side of its own.
func inViews(count int, fill load) load {
	return func(t *engine.Tick, things int) func(*engine.Tick) {
		s := t.Scene
		update := fill(t, things)
		views := []*scene.View{&s.View}
		for len(views) < count {
			views = append(views, s.AddView(s))
		}
		for i, v := range views {
			const side = 1.0 / gridSide
			v.Area = scene.Area{
				Left:   side * float32(i%gridSide),
				Top:    side * float32(i/gridSide),
				Width:  side,
				Height: side,
			}
		}
		return func(t *engine.Tick) {
			update(t)
			for i, v := range views[1:] {
				v.Camera2D = s.Camera2D
				v.Camera = s.Camera
				v.Camera.Yaw += 2 * math.Pi * float32(i+1) / float32(count)
			}
		}
	}
}
