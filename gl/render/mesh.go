package render

import (
	"fmt"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

// A mesh is a scene.Mesh on the GPU: in buffers of its own, or with others in a pack.
type mesh struct {
	version int // zero once it is freed

	pack   *pack    // nil unless it is in one
	number int      // that its vertices carry there
	drawn  gl.Range // of its indices, or else of its vertices

	packedBytes int

	id        tables.ID
	packer    *packer
	preloaded bool
	alone     bool // it is never packed again
	complete  bool

	primitive gl.Primitive
	vertices  vertices
	morphs    *morphTable // nil if it has none
}

var primitives = [...]gl.Primitive{scene.Triangles: gl.Triangles, scene.Lines: gl.Lines, scene.Points: gl.Points}

// mesh returns the GPU's copy of source, which may have yet to be uploaded.
func (r *Renderer) mesh(source *scene.Mesh) (*mesh, error) {
	geometry := source.Geometry()
	if count := morphTexels(geometry.Morphs); count > r.info.MaxTableSize {
		return nil, fmt.Errorf("a mesh's morphs have %d offsets, and this GPU takes %d: split the mesh",
			count, r.info.MaxTableSize)
	}
	a := r.assets
	data := private.Of(source)
	m := a.meshes[data.ID]
	if m == nil {
		m = &mesh{id: data.ID, packer: &a.packer}
		a.meshes[data.ID] = m
		own(a, data, data.ID, m)
	}
	if m.version != data.Version {
		mayChangeAgain := m.version != 0
		m.alone = m.alone || mayChangeAgain
		m.empty(a)
		m.plan(geometry)
		m.version = data.Version
	}
	return m, nil
}

func (m *mesh) plan(g *scene.Geometry) {
	m.primitive = primitives[g.Primitive]
	m.drawn = gl.Range{Count: g.Count()}
	m.vertices.plan(inputsOf(g), g.Indices)
	if len(g.Morphs) > 0 {
		m.morphs = newMorphTable(g.Morphs)
	}
	m.alone = m.alone || m.morphs != nil || g.Count() == 0 || m.vertices.bytesLeft() > largestPacked
}

// keepAlone gives the mesh buffers of its own from now on. If it was in a pack, it must be uploaded again.
func (m *mesh) keepAlone(a *assets) {
	m.alone = true
	if m.pack != nil {
		m.empty(a)
	}
}

func (m *mesh) done() bool { return m.complete }

func (m *mesh) step(bool) bool {
	switch {
	case !m.alone:
		m.packer.add(m)
		m.complete = true
	case m.morphs != nil && !m.morphs.done():
		m.morphs.sendChunk()
	default:
		m.vertices.step()
		m.complete = m.vertices.done()
	}
	return true
}

// empty frees what is on the GPU, and drops what was on its way there.
func (m *mesh) empty(a *assets) {
	a.uploader.cancel(m)
	if m.pack != nil {
		m.packer.remove(m)
	}
	if m.morphs != nil {
		m.morphs.delete()
	}
	m.vertices.delete()
	m.morphs = nil
	m.version = 0
	m.complete = false
}

func (m *mesh) free(a *assets) {
	m.empty(a)
	delete(a.meshes, m.id)
}
