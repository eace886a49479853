package main

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/input"
)

const speed = 2 // radians a second

// The model matrix of each crate. The last is flattened, to be the floor.
var pile = []mgl32.Mat4{
	mgl32.Translate3D(-0.6, 0.5, 0),
	mgl32.Translate3D(0.65, 0.5, 0.1).Mul4(mgl32.HomogRotate3DY(-0.2)),
	mgl32.Translate3D(0, 1.5, 0).Mul4(mgl32.HomogRotate3DY(-0.4)),
	mgl32.Translate3D(0, -0.05, 0).Mul4(mgl32.Scale3D(3.2, 0.1, 2.4)),
}

// A game is what the ticks change, and what draws it.
type game struct {
	shape *crate

	angle, previous float32 // of the camera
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
	g.previous = g.angle
	g.angle += in.Axis(input.Horizontal) * speed * dt
}

// render draws a frame of that size, between the last two ticks.
func (g *game) render(size image.Point, blend float32) {
	cam := orbit(g.previous+(g.angle-g.previous)*blend, size)

	gl.Viewport(image.Rectangle{Max: size})
	gl.Clear(0.1, 0.2, 0.3)
	gl.State{Depth: gl.Depth{Test: gl.Less}, Cull: gl.Back}.Apply()
	for _, model := range pile {
		g.shape.draw(model, cam)
	}
}

func (g *game) delete() {
	g.shape.delete()
}
