package render

import (
	"unsafe"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/scene"
)

// A mesh is a scene.Mesh on the GPU.
type mesh struct {
	upload
	version int // zero once it is freed
	array   *gl.VertexArray
	buffers []interface{ Delete() }
}

// mesh returns the GPU's copy of source, which may have yet to be uploaded.
func (a *assets) mesh(source *scene.Mesh) *mesh {
	id := source.ID()
	m := a.meshes[id]
	if m == nil {
		m = &mesh{}
		a.meshes[id] = m
		own(a, source, id, func() { m.clear(); delete(a.meshes, id) })
	}
	if m.version != source.Version() {
		m.clear()
		m.plan(source.Geometry())
		m.version = source.Version()
	}
	return m
}

func (m *mesh) plan(g *scene.Geometry) {
	m.steps = []func(){func() { m.array = gl.NewVertexArray() }}
	planAttribute(m, 0, g.Positions, gl.Layout{Floats: 3})
	planAttribute(m, 1, g.Normals, gl.Layout{Floats: 3})
	planAttribute(m, 2, g.UVs, gl.Layout{Floats: 2})
	planAttribute(m, 3, g.SecondUVs, gl.Layout{Floats: 2})
	planAttribute(m, 4, g.Colors, gl.Layout{Bytes: 4})
	planAttribute(m, 5, g.Joints, gl.Layout{Shorts: 4})
	planAttribute(m, 6, g.Weights, gl.Layout{Floats: 4})
	planBuffer(m, g.Indices, func(b *gl.Buffer[uint32]) { m.array.SetIndices(b) })
}

func planAttribute[T any](m *mesh, location int, values []T, layout gl.Layout) {
	planBuffer(m, values, func(b *gl.Buffer[T]) { m.array.Attribute(location, b, layout) })
}

func planBuffer[T any](m *mesh, values []T, attach func(*gl.Buffer[T])) {
	if len(values) == 0 {
		return
	}
	var buffer *gl.Buffer[T]
	m.steps = append(m.steps, func() {
		buffer = gl.NewBuffer[T](nil)
		buffer.Resize(len(values))
		attach(buffer)
		m.buffers = append(m.buffers, buffer)
	})
	chunk := chunkBytes / int(unsafe.Sizeof(values[0]))
	for first := 0; first < len(values); first += chunk {
		m.steps = append(m.steps, func() { buffer.Update(first, values[first:min(first+chunk, len(values))]) })
	}
}

func (m *mesh) clear() {
	if m.array != nil {
		m.array.Delete()
	}
	for _, buffer := range m.buffers {
		buffer.Delete()
	}
	*m = mesh{}
}
