package main

import (
	"embed"
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/shaders"
)

//go:embed shaders
var files embed.FS

type vertex struct {
	corner mgl32.Vec2
	color  mgl32.Vec3
}

const vertexSize = 5 * 4

type triangle struct {
	program  *gl.Program
	vertices *gl.Buffer[vertex]
	array    *gl.VertexArray
}

// newTriangle needs a window to be open.
func newTriangle() (*triangle, error) {
	vertexShader, vertexErr := shaders.Load(files, "shaders/triangle.vert")
	fragmentShader, fragmentErr := shaders.Load(files, "shaders/triangle.frag")
	if err := errors.Join(vertexErr, fragmentErr); err != nil {
		return nil, err
	}
	program, err := gl.NewProgram(vertexShader, fragmentShader)
	if err != nil {
		return nil, err
	}
	t := &triangle{program: program, array: gl.NewVertexArray(), vertices: gl.NewBuffer([]vertex{
		{mgl32.Vec2{0, 0.8}, mgl32.Vec3{1, 0.3, 0.2}},
		{mgl32.Vec2{-0.7, -0.4}, mgl32.Vec3{0.2, 1, 0.4}},
		{mgl32.Vec2{0.7, -0.4}, mgl32.Vec3{0.2, 0.4, 1}},
	})}
	t.array.Attribute(0, t.vertices, gl.Layout{Floats: 2, Stride: vertexSize})
	t.array.Attribute(1, t.vertices, gl.Layout{Floats: 3, Stride: vertexSize, Offset: 2 * 4})
	return t, nil
}

func (t *triangle) draw(target *gl.Target, angle float32) {
	target.Bind()
	gl.Clear(0.08, 0.09, 0.11)
	narrow := float32(target.Size().Y) / float32(max(target.Size().X, 1))
	t.program.Uniform("uMatrix").SetMat4(mgl32.Scale3D(narrow, 1, 1).Mul4(mgl32.HomogRotate3DZ(angle)))
	t.program.Use()
	t.array.Draw(gl.Triangles, 3)
}

func (t *triangle) delete() {
	t.array.Delete()
	t.vertices.Delete()
	t.program.Delete()
}
