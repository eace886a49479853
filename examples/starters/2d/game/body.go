package game

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiled"
)

// Distances are in pixels and times in seconds.
const maxFallSpeed = 380

var gravity float32 = 900

// A Body is a sprite that falls and bumps into the level. Its position is that of its feet.
type Body struct {
	scene.Sprite
	Velocity mgl32.Vec2
	OnGround bool
	box      mgl32.Vec2 // the hit box: a little smaller than the picture, so that near misses are misses
}

func (w *World) newBody(animation *scene.Animation, feet, box mgl32.Vec2) Body {
	sprite := w.scene.World.Add(animation.Frames[0])
	sprite.Play(animation)
	sprite.SetOrigin(mgl32.Vec2{0.5, 1}) // the middle of its bottom edge
	sprite.SetPosition(feet)
	return Body{Sprite: sprite, box: box}
}

func (b *Body) corners() (low, high mgl32.Vec2) {
	low = b.Position().Sub(mgl32.Vec2{b.box[0] / 2, b.box[1]})
	return low, low.Add(b.box)
}

func (b *Body) touches(other *Body) bool {
	low, high := b.corners()
	otherLow, otherHigh := other.corners()
	overlapsInX := low[0] < otherHigh[0] && otherLow[0] < high[0]
	overlapsInY := low[1] < otherHigh[1] && otherLow[1] < high[1]
	return overlapsInX && overlapsInY
}

// fall moves the body through one tick, and reports whether it ran into a wall.
func (b *Body) fall(level *tiled.Level, dt float32) (hitWall bool) {
	b.Velocity[1] = min(b.Velocity[1]+gravity*dt, maxFallSpeed)

	low, high := b.corners()
	moved, blocked := level.Sweep(low, high, b.Velocity.Mul(dt))
	b.Move(moved)

	hitFloorOrCeiling := blocked[1]
	b.OnGround = hitFloorOrCeiling && b.Velocity[1] > 0
	if hitFloorOrCeiling {
		b.Velocity[1] = 0
	}
	return blocked[0]
}
