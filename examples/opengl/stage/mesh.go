package stage

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
)

// A Mesh is triangles on the GPU, with positions at location 0 and normals at location 1.
// Each reaches about 1 from its middle.
type Mesh struct {
	vertices *gl.Buffer[vertex]
	indices  *gl.Buffer[uint32]
	array    *gl.VertexArray
}

type vertex struct{ position, normal mgl32.Vec3 }

// NewBall returns a sphere.
func NewBall() *Mesh { return newRounded(1) }

// NewBox returns a cube with round edges.
func NewBox() *Mesh { return newRounded(0.2) }

// newRounded returns a superellipsoid, which is a sphere at a roundness of 1 and nears a cube towards 0.
func newRounded(roundness float64) *Mesh {
	return newSurface(func(around, across float32) vertex {
		onSphere := meridian(around, (across-math.Pi)/2)
		return vertex{position: power(onSphere, roundness), normal: power(onSphere, 2-roundness).Normalize()}
	})
}

// NewRing returns a torus about the y axis, whose tube has that radius.
func NewRing(tube float32) *Mesh {
	return newSurface(func(around, across float32) vertex {
		normal := meridian(around, across)
		return vertex{position: Circle(1, 0, around).Add(normal.Mul(tube)), normal: normal}
	})
}

// NewDisc returns a disc that faces up.
func NewDisc() *Mesh {
	return newSurface(func(around, across float32) vertex {
		return vertex{position: Circle(1-across/(2*math.Pi), 0, around), normal: mgl32.Vec3{0, 1, 0}}
	})
}

// meridian returns the direction that lies at one angle about the y axis, and another above the level.
func meridian(around, up float32) mgl32.Vec3 {
	sin, cos := math.Sincos(float64(up))
	return Circle(float32(cos), float32(sin), around)
}

// power raises the size of each component, and keeps its sign.
func power(v mgl32.Vec3, exponent float64) mgl32.Vec3 {
	const noise = 1e-6 // what rounding leaves of a zero, and a root would magnify
	var raised mgl32.Vec3
	for i, component := range v {
		if size := math.Abs(float64(component)); size > noise {
			raised[i] = float32(math.Copysign(math.Pow(size, exponent), float64(component)))
		}
	}
	return raised
}

// newSurface returns a grid of triangles over two angles, each of a whole turn.
func newSurface(at func(around, across float32) vertex) *Mesh {
	const (
		columns = 64
		rows    = 32
	)
	var vertices []vertex
	for row := range rows + 1 {
		for column := range columns {
			vertices = append(vertices, at(2*math.Pi*float32(column)/columns, 2*math.Pi*float32(row)/rows))
		}
	}
	var indices []uint32
	for row := range uint32(rows) {
		for column := range uint32(columns) {
			left := row*columns + column
			right := row*columns + (column+1)%columns
			indices = append(indices, left, right, right+columns, left, right+columns, left+columns)
		}
	}

	m := &Mesh{vertices: gl.NewBuffer(vertices), indices: gl.NewBuffer(indices), array: gl.NewVertexArray()}
	const stride = int(unsafe.Sizeof(vertex{}))
	const normalOffset = int(unsafe.Offsetof(vertex{}.normal))
	m.array.Attribute(0, m.vertices, gl.Layout{Floats: 3, Stride: stride})
	m.array.Attribute(1, m.vertices, gl.Layout{Floats: 3, Stride: stride, Offset: normalOffset})
	m.array.SetIndices(m.indices)
	return m
}

// Draw draws the mesh with the program in use.
func (m *Mesh) Draw() { m.DrawInstances(1) }

// DrawInstances draws it that many times in one call.
func (m *Mesh) DrawInstances(count int) { m.array.DrawInstances(gl.Triangles, m.indices.Len(), count) }

// Delete frees the mesh.
func (m *Mesh) Delete() {
	m.array.Delete()
	m.indices.Delete()
	m.vertices.Delete()
}
