package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
)

// A triangle is all that the GPU needs to draw one.
type triangle struct {
	program   *gl.Program
	positions *gl.Buffer[mgl32.Vec2]
	colors    *gl.Buffer[mgl32.Vec3]
	array     *gl.VertexArray
}

func newTriangle() (*triangle, error) {
	program, err := loadProgram("triangle")
	if err != nil {
		return nil, err
	}

	// The left, the right and the top corner: red, yellow and blue.
	positions := gl.NewBuffer([]mgl32.Vec2{{-0.25, -0.35}, {0.25, -0.35}, {0, 0.35}})
	colors := gl.NewBuffer([]mgl32.Vec3{{1, 0.2, 0.3}, {1, 0.8, 0.2}, {0.4, 0.8, 1}})

	array := gl.NewVertexArray()
	array.Attribute(0, positions, gl.Layout{Floats: 2}) // aPosition
	array.Attribute(1, colors, gl.Layout{Floats: 3})    // aColor

	return &triangle{program: program, positions: positions, colors: colors, array: array}, nil
}

func (t *triangle) draw(offset mgl32.Vec2) {
	t.program.Uniform("uOffset").SetVec2(offset)
	t.program.Use()
	t.array.Draw(gl.Triangles, 3)
}

func (t *triangle) delete() {
	t.array.Delete()
	t.colors.Delete()
	t.positions.Delete()
	t.program.Delete()
}
