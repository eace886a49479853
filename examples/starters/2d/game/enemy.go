package game

import "github.com/go-gl/mathgl/mgl32"

const (
	slimeSpeed = 26

	lookAhead = 0.25 // seconds: how early a patrol sees an edge
)

// An Enemy hurts the hero, unless the hero lands on it.
type Enemy struct {
	Body
	move func(e *Enemy, w *World, dt float32)
}

func (w *World) newSlime(feet mgl32.Vec2) *Enemy {
	slime := &Enemy{Body: w.newBody(&w.art.Slime, feet, slimeBox), move: patrol}
	slime.Velocity[0] = -slimeSpeed
	return slime
}

// patrol walks to and fro between walls and edges.
func patrol(e *Enemy, w *World, dt float32) {
	hitWall := e.fall(w.Level, dt)

	ahead := e.Position().Add(mgl32.Vec2{e.Velocity[0] * lookAhead, -1})
	_, blocked := w.Level.Sweep(ahead, ahead, mgl32.Vec2{0, 2}) // feels for the ground
	atEdge := e.OnGround && !blocked[1]
	if hitWall || atEdge {
		e.Velocity[0] = -e.Velocity[0]
	}
	e.SetFlip(e.Velocity[0] > 0, false)
}
