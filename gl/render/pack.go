package render

import (
	"encoding/binary"
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/tables"
)

// A mesh that many nodes show is drawn as instances. One that a single node shows would cost a draw call of
// its own, so small ones share the buffers of a pack, and one call draws any number of them. OpenGL 4.1 does
// not tell a shader which part of a call it is in: each vertex carries the number of its mesh instead.
//
// A pack's buffers are never written again, as a draw may be reading them. One that grows is sent anew.

// Sizes in bytes.
const (
	largestPacked = chunkBytes // of a mesh
	fullPack      = 512 << 10
)

// A packFormat is what the meshes of a pack have in common.
type packFormat struct {
	primitive gl.Primitive
	locations uint16 // a bit for each input
}

type pack struct {
	vertices vertices
	format   packFormat
	serial   int // from 1, in the order of their making

	meshes []*mesh // also those that have left
	bytes  int     // of all those
	kept   int     // bytes of those that have not

	// Its content, for as long as it takes more.
	inputs  inputs
	indices []uint32
	unsent  bool
}

// A packer owns the packs.
type packer struct {
	open    []*pack // that take more, at most one of each format
	sparse  []*pack // that are mostly holes
	made    int
	numbers tables.Pool // of the meshes
}

// add moves a mesh's planned vertices into a pack.
func (pk *packer) add(m *mesh) {
	format := packFormat{primitive: m.primitive}
	for _, a := range m.vertices.attributes {
		format.locations |= 1 << a.location
	}
	p := pk.openPack(format)
	m.number, _ = pk.numbers.Take()
	p.append(m)
	m.vertices.delete()

	if p.bytes >= fullPack {
		p.send()
		pk.close(p)
	}
}

func (pk *packer) openPack(format packFormat) *pack {
	for _, p := range pk.open {
		if p.format == format {
			return p
		}
	}
	pk.made++
	p := &pack{format: format, serial: pk.made}
	pk.open = append(pk.open, p)
	return p
}

func (pk *packer) close(p *pack) {
	pk.open = slices.DeleteFunc(pk.open, func(other *pack) bool { return other == p })
	p.inputs = inputs{}
	p.indices = nil
}

// remove leaves a hole in a mesh's pack.
func (pk *packer) remove(m *mesh) {
	p := m.pack
	wasSparse := p.isSparse()
	p.kept -= m.packedBytes
	m.pack = nil
	pk.numbers.Retire(m.number)
	pk.numbers.Recycle(m.number)

	switch {
	case p.kept == 0:
		pk.close(p)
		p.vertices.delete()
	case p.isSparse() && !wasSparse:
		pk.sparse = append(pk.sparse, p)
	}
}

// dropSparse frees the packs that are mostly holes. Their meshes go into others when they are next needed.
func (pk *packer) dropSparse(a *assets) {
	for i := 0; i < len(pk.sparse); i++ {
		p := pk.sparse[i]
		for _, m := range p.meshes {
			if m.pack == p {
				m.empty(a)
			}
		}
	}
	pk.sparse = slices.Delete(pk.sparse, 0, len(pk.sparse))
}

// send uploads the packs that have grown.
func (pk *packer) send() {
	for _, p := range pk.open {
		if p.unsent {
			p.send()
		}
	}
}

func (p *pack) isSparse() bool { return p.bytes-p.kept > max(p.kept, largestPacked) }

func (p *pack) vertexCount() int {
	return len(p.inputs[positionInput]) / int(unsafe.Sizeof(mgl32.Vec3{}))
}

func (p *pack) append(m *mesh) {
	firstVertex := p.vertexCount()
	for _, a := range m.vertices.attributes {
		p.inputs[a.location] = append(p.inputs[a.location], a.left...)
	}
	number := math.Float32bits(float32(m.number))
	for range p.vertexCount() - firstVertex {
		p.inputs[meshNumberInput] = binary.NativeEndian.AppendUint32(p.inputs[meshNumberInput], number)
	}

	m.drawn.First = len(p.indices)
	m.drawn.Count -= m.drawn.Count % cornersOf[m.primitive] // or those left over would join the next mesh's
	for i := range m.drawn.Count {
		index := uint32(i)
		if indices := m.vertices.indices.left; len(indices) > 0 {
			index = indices[i]
		}
		p.indices = append(p.indices, uint32(firstVertex)+index)
	}

	m.pack = p
	m.packedBytes = m.vertices.bytesLeft()
	p.meshes = append(p.meshes, m)
	p.bytes += m.packedBytes
	p.kept += m.packedBytes
	p.unsent = true
}

var cornersOf = map[gl.Primitive]int{gl.Triangles: 3, gl.Lines: 2, gl.Points: 1}

func (p *pack) send() {
	p.vertices.delete()
	p.vertices.plan(p.inputs, p.indices)
	for !p.vertices.done() {
		p.vertices.step()
	}
	p.unsent = false
}
