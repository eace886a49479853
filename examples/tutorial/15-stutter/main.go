// Hello is a ball that stutters.
package main

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

const (
	rollSpeed    = 200 // pixels a second
	enemies      = 45
	ticksPerPlan = 45
)

func main() {
	s := scene.New()
	s.World.AddRect(mgl32.Vec2{0, 264}, mgl32.Vec2{4000, 6}, scene.RGB(0x3c6488))
	ball := s.World.AddCircle(mgl32.Vec2{80, 240}, 24, scene.RGB(0xff8033))

	update := func(t *engine.Tick) error {
		steer := t.Input.Axis(input.Horizontal)
		ball.Move(mgl32.Vec2{steer * rollSpeed * t.Dt, 0})
		plan(t)
		return nil
	}
	engine.Main(engine.Game{Scene: s, Update: update})
}

// plan finds a new path for each enemy, now and then.
func plan(t *engine.Tick) {
	defer t.Loop.Span("pathfinding").End()
	if (t.Count+1)%ticksPerPlan == 0 {
		for range enemies {
			findPath(t)
		}
	}
}

// findPath stands for about a millisecond of work.
func findPath(t *engine.Tick) {
	slices.Sort(t.Rand.Perm(12_000))
}
