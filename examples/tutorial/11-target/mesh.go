package main

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
)

type vertex struct {
	position mgl32.Vec3
	uv       mgl32.Vec2
	normal   mgl32.Vec3
}

// A square of side 1, as two triangles. The corners of each run anticlockwise.
var (
	squareVertices = []vertex{
		{position: mgl32.Vec3{-0.5, -0.5, 0}, uv: mgl32.Vec2{0, 1}},
		{position: mgl32.Vec3{0.5, -0.5, 0}, uv: mgl32.Vec2{1, 1}},
		{position: mgl32.Vec3{0.5, 0.5, 0}, uv: mgl32.Vec2{1, 0}},
		{position: mgl32.Vec3{-0.5, 0.5, 0}, uv: mgl32.Vec2{0, 0}},
	}
	squareIndices = []uint32{0, 1, 2, 2, 3, 0}
)

// A mesh is triangles on the GPU.
type mesh struct {
	vertices *gl.Buffer[vertex]
	indices  *gl.Buffer[uint32]
	array    *gl.VertexArray
}

func newMesh(vertices []vertex, indices []uint32) *mesh {
	m := &mesh{
		vertices: gl.NewBuffer(vertices),
		indices:  gl.NewBuffer(indices),
		array:    gl.NewVertexArray(),
	}
	m.array.SetIndices(m.indices)

	var v vertex
	m.attribute(0, len(v.position), unsafe.Offsetof(v.position))
	m.attribute(1, len(v.uv), unsafe.Offsetof(v.uv))
	m.attribute(2, len(v.normal), unsafe.Offsetof(v.normal))
	return m
}

// attribute feeds a shader's input from one field of each vertex.
func (m *mesh) attribute(location, floats int, offset uintptr) {
	layout := gl.Layout{Floats: floats, Offset: int(offset), Stride: int(unsafe.Sizeof(vertex{}))}
	m.array.Attribute(location, m.vertices, layout)
}

func (m *mesh) draw() {
	m.array.Draw(gl.Triangles, m.indices.Len())
}

func (m *mesh) delete() {
	m.array.Delete()
	m.indices.Delete()
	m.vertices.Delete()
}
