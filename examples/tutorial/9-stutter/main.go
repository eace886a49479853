// Step 9: a game with a stutter to find. Run it with -overlay.
package main

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

func main() {
	game, _ := newGame()
	engine.Main(game)
}

func newGame() (engine.Game, scene.Sprite) {
	s := scene.New()
	ball := s.World.AddCircle(mgl32.Vec2{80, 220}, 24, scene.RGB(0xff8033))
	return engine.Game{Scene: s, Update: func(t *engine.Tick) error {
		ball.Move(mgl32.Vec2{200 * t.Input.Axis(input.Horizontal) * t.Dt, 0})
		if t.Count%45 == 44 {
			plan(t)
		}
		return nil
	}}, ball
}

// plan stands for work that is too much for one tick.
func plan(t *engine.Tick) {
	defer t.Loop.Span("pathfinding").End()
	slices.Sort(t.Rand.Perm(400_000))
}
