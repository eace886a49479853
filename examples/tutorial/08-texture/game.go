package main

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/input"
)

const (
	speed = 1.5 // units a second
	reach = 0.6 // how far it may go from the middle
)

// A game is what the ticks change, and what draws it.
type game struct {
	shape *crate

	position, previous mgl32.Vec2
}

func newGame() (*game, error) {
	shape, err := newCrate()
	if err != nil {
		return nil, err
	}
	return &game{shape: shape}, nil
}

// update runs one tick of dt seconds.
func (g *game) update(in *input.State, dt float32) {
	if in.Pressed(input.KeySpace) {
		g.position = mgl32.Vec2{}
	}
	g.previous = g.position

	step := in.Direction().Mul(speed * dt)
	x := g.position.X() + step.X()
	y := g.position.Y() - step.Y() // input has y down, and OpenGL has it up
	g.position = mgl32.Vec2{mgl32.Clamp(x, -reach, reach), mgl32.Clamp(y, -reach, reach)}
}

// render draws a frame of that size, between the last two ticks.
func (g *game) render(size image.Point, blend float32) {
	at := g.previous.Add(g.position.Sub(g.previous).Mul(blend))

	gl.Viewport(image.Rectangle{Max: size})
	gl.Clear(0.1, 0.2, 0.3)
	g.shape.draw(at)
}

func (g *game) delete() {
	g.shape.delete()
}
