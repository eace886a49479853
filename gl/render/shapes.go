package render

import "github.com/takt-engine/takt/gl"

const (
	cornersPerQuad = 4
	spareQuads     = 1024
)

// quadIndices joins a quad's corners into two triangles.
var quadIndices = [...]uint32{0, 1, 2, 2, 1, 3}

// shapes holds the vertex arrays whose vertices are made by their shaders. Each is made when first needed.
type shapes struct {
	empty   *gl.VertexArray
	indexed *gl.VertexArray
	indices *gl.Buffer[uint32]
}

func (s *shapes) triangle() *gl.VertexArray {
	if s.empty == nil {
		s.empty = gl.NewVertexArray()
	}
	return s.empty
}

// quads returns an array that has the indices for at least that many.
func (s *shapes) quads(count int) *gl.VertexArray {
	if s.indexed == nil {
		s.indexed = gl.NewVertexArray()
		s.indices = gl.NewBuffer[uint32](nil)
		s.indexed.SetIndices(s.indices)
	}
	if count*len(quadIndices) <= s.indices.Len() {
		return s.indexed
	}
	room := count + count/4 + spareQuads
	indices := make([]uint32, 0, room*len(quadIndices))
	for quad := range uint32(room) {
		for _, corner := range quadIndices {
			indices = append(indices, quad*cornersPerQuad+corner)
		}
	}
	s.indices.Set(indices)
	return s.indexed
}

func (s *shapes) delete() {
	if s.empty != nil {
		s.empty.Delete()
	}
	if s.indexed != nil {
		s.indexed.Delete()
		s.indices.Delete()
	}
}
