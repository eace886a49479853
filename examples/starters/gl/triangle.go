package main

import (
	"embed"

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

// How a vertex lies in memory, in bytes.
const (
	floatSize   = 4
	colorOffset = 2 * floatSize
	vertexSize  = 5 * floatSize
)

// The attributes' locations in triangle.vert.
const (
	cornerLocation = 0
	colorLocation  = 1
)

type triangle struct {
	program  *gl.Program
	vertices *gl.Buffer[vertex]
	array    *gl.VertexArray
}

// newTriangle needs a window to be open.
func newTriangle() (*triangle, error) {
	vertexShader, err := shaders.Load(files, "shaders/triangle.vert")
	if err != nil {
		return nil, err
	}
	fragmentShader, err := shaders.Load(files, "shaders/triangle.frag")
	if err != nil {
		return nil, err
	}
	program, err := gl.NewProgram(vertexShader, fragmentShader)
	if err != nil {
		return nil, err
	}

	vertices := gl.NewBuffer([]vertex{
		{corner: mgl32.Vec2{0, 0.8}, color: mgl32.Vec3{1, 0.3, 0.2}},
		{corner: mgl32.Vec2{-0.7, -0.4}, color: mgl32.Vec3{0.2, 1, 0.4}},
		{corner: mgl32.Vec2{0.7, -0.4}, color: mgl32.Vec3{0.2, 0.4, 1}},
	})
	array := gl.NewVertexArray()
	array.Attribute(cornerLocation, vertices, gl.Layout{Floats: 2, Stride: vertexSize})
	array.Attribute(colorLocation, vertices, gl.Layout{Floats: 3, Stride: vertexSize, Offset: colorOffset})

	return &triangle{program: program, vertices: vertices, array: array}, nil
}

func (t *triangle) draw(target *gl.Target, angle float32) {
	target.Bind()
	gl.Clear(0.08, 0.09, 0.11)

	// Narrowing x keeps a wide window from stretching the triangle.
	size := target.Size()
	narrow := mgl32.Scale3D(float32(size.Y)/float32(max(size.X, 1)), 1, 1)
	turn := mgl32.HomogRotate3DZ(angle)
	t.program.Uniform("uMatrix").SetMat4(narrow.Mul4(turn))

	t.program.Use()
	t.array.Draw(gl.Triangles, 3)
}

func (t *triangle) delete() {
	t.array.Delete()
	t.vertices.Delete()
	t.program.Delete()
}
