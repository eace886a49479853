package main

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
)

const speed = 2 // radians a second

// A game is what the ticks change, and what draws it.
type game struct {
	shape *triangle

	angle, previous float32
}

func newGame() (*game, error) {
	shape, err := newTriangle()
	if err != nil {
		return nil, err
	}
	return &game{shape: shape}, nil
}

// update runs one tick of dt seconds.
func (g *game) update(dt float32) {
	g.previous = g.angle
	g.angle += speed * dt
}

// render draws a frame of that size, between the last two ticks.
func (g *game) render(size image.Point, blend float32) {
	shown := g.previous + (g.angle-g.previous)*blend
	at := mgl32.Vec2{0.7 * float32(math.Sin(float64(shown))), 0}

	gl.Viewport(image.Rectangle{Max: size})
	gl.Clear(0.1, 0.2, 0.3)
	g.shape.draw(at)
}

func (g *game) delete() {
	g.shape.delete()
}
