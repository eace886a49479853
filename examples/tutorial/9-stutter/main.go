// Step 9: a game with a stutter to find. Run it with -overlay.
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
	ticksPerPlan = 45
)

func main() {
	game, _ := newGame()
	engine.Main(game)
}

// newGame returns the ball too, for the test to look at.
func newGame() (engine.Game, scene.Sprite) {
	s := scene.New()
	ball := s.World.AddCircle(mgl32.Vec2{80, 220}, 24, scene.RGB(0xff8033))

	update := func(t *engine.Tick) error {
		steer := t.Input.Axis(input.Horizontal)
		ball.Move(mgl32.Vec2{rollSpeed * steer * t.Dt, 0})
		if (t.Count+1)%ticksPerPlan == 0 {
			plan(t)
		}
		return nil
	}
	return engine.Game{Scene: s, Update: update}, ball
}

// plan stands for work that is too much for one tick.
func plan(t *engine.Tick) {
	defer t.Loop.Span("pathfinding").End()
	slices.Sort(t.Rand.Perm(400_000))
}
