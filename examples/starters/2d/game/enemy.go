package game

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene/tiles"
)

const slimeSpeed = 26

// An Enemy hurts the hero, unless the hero lands on it.
type Enemy struct {
	Body
	move func(e *Enemy, w *World, dt float32)
}

func (w *World) newSlime(feet mgl32.Vec2) *Enemy {
	slime := &Enemy{Body: w.newBody(&w.art.Slime, feet, mgl32.Vec2{12, 9}), move: patrol}
	slime.Velocity[0] = -slimeSpeed
	return slime
}

// patrol walks to and fro between walls and edges.
func patrol(e *Enemy, w *World, dt float32) {
	hitWall := e.fall(w.Level, dt)
	ahead := e.Position().Add(mgl32.Vec2{e.Velocity[0] / 4, 1})
	if hitWall || e.OnGround && w.Level.At(w.Level.Cell(ahead)) == tiles.Empty {
		e.Velocity[0] = -e.Velocity[0]
	}
	e.SetFlip(e.Velocity[0] > 0, false)
}
