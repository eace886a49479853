package render

import (
	"fmt"
	"unsafe"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

// A mesh is a scene.Mesh on the GPU.
type mesh struct {
	id        tables.ID
	version   int // zero once it is freed
	preloaded bool

	array       *gl.VertexArray
	attributes  []attribute
	indices     transfer[uint32]
	morphs      *morphTable // nil if it has none
	transferred int         // of the attributes
	complete    bool
}

// An attribute is one of the inputs of vertex.glsl.
type attribute struct {
	location int
	layout   gl.Layout
	transfer[byte]
}

// A transfer is an array on its way into a buffer.
type transfer[T any] struct {
	buffer *gl.Buffer[T]
	left   []T
}

// mesh returns the GPU's copy of source, which may have yet to be uploaded.
func (r *Renderer) mesh(source *scene.Mesh) (*mesh, error) {
	if count := morphTexels(source.Geometry().Morphs); count > r.info.MaxTableSize {
		return nil, fmt.Errorf("a mesh's morphs have %d offsets, and this GPU takes %d: split the mesh",
			count, r.info.MaxTableSize)
	}
	a := r.assets
	data := private.Of(source)
	m := a.meshes[data.ID]
	if m == nil {
		m = &mesh{id: data.ID}
		a.meshes[data.ID] = m
		own(a, data, data.ID, m)
	}
	if m.version != data.Version {
		m.empty(a)
		m.plan(source.Geometry())
		m.version = data.Version
	}
	return m, nil
}

func (m *mesh) plan(g *scene.Geometry) {
	byLocation := [...]struct {
		bytes  []byte
		layout gl.Layout
	}{
		{bytes: bytesOf(g.Positions), layout: gl.Layout{Floats: 3}},
		{bytes: bytesOf(g.Normals), layout: gl.Layout{Floats: 3}},
		{bytes: bytesOf(g.UVs), layout: gl.Layout{Floats: 2}},
		{bytes: bytesOf(g.SecondUVs), layout: gl.Layout{Floats: 2}},
		{bytes: bytesOf(g.Colors), layout: gl.Layout{Bytes: 4}},
		{bytes: bytesOf(g.Joints), layout: gl.Layout{Shorts: 4}},
		{bytes: bytesOf(g.Weights), layout: gl.Layout{Floats: 4}},
		{bytes: bytesOf(g.MoreJoints), layout: gl.Layout{Shorts: 4}},
		{bytes: bytesOf(g.MoreWeights), layout: gl.Layout{Floats: 4}},
		{bytes: bytesOf(g.Tangents), layout: gl.Layout{Floats: 4}},
	}
	for location, input := range byLocation {
		if len(input.bytes) > 0 {
			next := attribute{location: location, layout: input.layout}
			next.left = input.bytes
			m.attributes = append(m.attributes, next)
		}
	}
	m.indices.left = g.Indices
	if len(g.Morphs) > 0 {
		m.morphs = newMorphTable(g.Morphs)
	}
}

func bytesOf[T any](values []T) []byte {
	first := (*byte)(unsafe.Pointer(unsafe.SliceData(values)))
	return unsafe.Slice(first, len(values)*int(unsafe.Sizeof(values[0])))
}

func (m *mesh) done() bool { return m.complete }

func (m *mesh) step(bool) bool {
	switch {
	case m.transferred < len(m.attributes):
		a := &m.attributes[m.transferred]
		a.sendChunk()
		if len(a.left) == 0 {
			m.transferred++
		}
	case len(m.indices.left) > 0:
		m.indices.sendChunk()
	case m.morphs != nil && !m.morphs.done():
		m.morphs.sendChunk()
	default:
		m.assemble()
	}
	return true
}

func (t *transfer[T]) sendChunk() {
	if t.buffer == nil {
		t.buffer = gl.NewBuffer[T](nil)
		t.buffer.Resize(len(t.left))
	}
	sent := t.buffer.Len() - len(t.left)
	t.buffer.Update(sent, takeChunk(&t.left))
}

// takeChunk takes as many values off the front as one step sends.
func takeChunk[T any](left *[]T) []T {
	values := *left
	count := min(chunkBytes/int(unsafe.Sizeof(values[0])), len(values))
	*left = values[count:]
	if count == len(values) {
		*left = nil // the game's array is not kept alive from here
	}
	return values[:count]
}

func (m *mesh) assemble() {
	m.array = gl.NewVertexArray()
	for _, a := range m.attributes {
		m.array.Attribute(a.location, a.buffer, a.layout)
	}
	if m.indices.buffer != nil {
		m.array.SetIndices(m.indices.buffer)
	}
	m.complete = true
}

// empty frees what is on the GPU, and drops what was on its way there.
func (m *mesh) empty(a *assets) {
	a.uploader.cancel(m)
	if m.array != nil {
		m.array.Delete()
	}
	for i := range m.attributes {
		m.attributes[i].delete()
	}
	m.indices.delete()
	if m.morphs != nil {
		m.morphs.delete()
	}
	clear(m.attributes)
	*m = mesh{id: m.id, attributes: m.attributes[:0]}
}

func (t *transfer[T]) delete() {
	if t.buffer != nil {
		t.buffer.Delete()
	}
}

func (m *mesh) free(a *assets) {
	m.empty(a)
	delete(a.meshes, m.id)
}
