package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

const (
	ballRadius = 6
	ballSpeed  = 220 // pixels a second
)

type ball struct {
	scene.Sprite
	velocity mgl32.Vec2 // zero while it rests on the paddle
}

func (b *ball) resting() bool { return b.velocity == mgl32.Vec2{} }

// launch sends the ball up: straight at a slant of 0, and half way to the right at 1.
func (b *ball) launch(slant float32) {
	b.velocity = mgl32.Vec2{slant, -1}.Normalize().Mul(ballSpeed)
}

// fly moves the ball along x and then along y, so that it knows which way to bounce.
func (b *ball) fly(dt float32, w *wall) {
	for axis := range 2 {
		from := b.Position()
		to := from
		to[axis] += b.velocity[axis] * dt
		b.SetPosition(to)

		outside := to.X() < ballRadius || to.X() > width-ballRadius || to.Y() < ballRadius
		if outside || w.hit(b.Sprite) {
			b.SetPosition(from)
			b.velocity[axis] = -b.velocity[axis]
		}
	}
}

// bounceOff sends a falling ball back up. The further from the paddle's middle, the more it slants.
func (b *ball) bounceOff(paddle scene.Sprite) {
	if b.velocity.Y() > 0 && b.Overlaps(paddle) {
		offCenter := b.Position().X() - paddle.Position().X()
		b.launch(offCenter / (paddleWidth / 2))
	}
}
