package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/examples/opengl/stage"
	"github.com/takt-engine/takt/gl"
)

const (
	floorHeight = -1
	lampCount   = 32 // as in shaders/lamps.glsl
)

// A hall is what is lit: a ball on a floor, amid circles of smaller shapes.
type hall struct{ floor, ball, box *stage.Mesh }

func newHall() *hall {
	return &hall{floor: stage.NewDisc(), ball: stage.NewBall(), box: stage.NewBox()}
}

func (h *hall) draw(program *gl.Program) {
	program.Use()
	put := func(mesh *stage.Mesh, model mgl32.Mat4, grey float32) {
		program.Uniform("uModel").SetMat4(model)
		program.Uniform("uAlbedo").SetVec3(mgl32.Vec3{grey, grey, grey})
		mesh.Draw()
	}
	put(h.floor, stage.Place(mgl32.Vec3{0, floorHeight, 0}, 30), 0.35)
	put(h.ball, mgl32.Ident4(), 0.8)

	const spokes = 8
	for i := range spokes {
		turn := mgl32.HomogRotate3DY(2 * math.Pi * (float32(i) + 0.5) / spokes)
		put(h.box, turn.Mul4(stage.Place(mgl32.Vec3{0, floorHeight + 0.4, 2.7}, 0.4)), 0.7)
		put(h.ball, turn.Mul4(stage.Place(stage.Circle(4.7, floorHeight+0.5, math.Pi/spokes), 0.5)), 0.7)
	}
}

func (h *hall) delete() {
	h.floor.Delete()
	h.ball.Delete()
	h.box.Delete()
}

func eyeAt(seconds float32) mgl32.Vec3 { return stage.Circle(8.5, 5, seconds/20) }

type lamps struct{ positions, colors [lampCount]mgl32.Vec3 }

func (l *lamps) send(program *gl.Program) {
	program.Uniform("uLampPositions").SetVec3s(l.positions[:])
	program.Uniform("uLampColors").SetVec3s(l.colors[:])
}

var palette = [...]mgl32.Vec3{{1, 0.3, 0.05}, {0.05, 0.45, 1}, {1, 0.08, 0.35}, {0.1, 0.9, 0.5}, {0.45, 0.15, 1}}

// wander moves the lamps in the lanes between the shapes, each at a pace of its own.
func wander(l *lamps, seconds float32) {
	const goldenAngle = 2.4 // spreads any number of them evenly
	lanes := [...]float32{1.7, 3.7, 5.8, 7}
	for i := range lampCount {
		start := float32(i) * goldenAngle
		pace := 0.3 * float32(math.Cos(float64(i)))
		height := floorHeight + 0.7 + 0.35*float32(math.Sin(float64(seconds+3*start)))
		l.positions[i] = stage.Circle(lanes[i%len(lanes)], height, start+pace*seconds)
		l.colors[i] = palette[i%len(palette)]
	}
}
