package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/column"
	"github.com/takt-engine/takt/scene"
)

// A mesh's morphs lie end to end in one table: the positions of each, and then its normals. The vertex
// shader adds up those that a node's list names, so a morph with a weight of zero costs it nothing.

// noOffsets is where a morph's positions or normals start, if it has none.
const noOffsets = -1

// An activeMorph is an item of a node's list, as vertex.glsl reads it.
type activeMorph struct {
	weight             float32
	positions, normals int32  // where they start in the mesh's table
	count              uint32 // of the items in the list; only the first says so
}

// activeMorphs is each node's list, in the place that its weights have in the scene's table.
type activeMorphs struct {
	lists   column.Column[activeMorph]
	replica replica[activeMorph]
}

func (a *activeMorphs) inUse() bool { return len(a.lists.Values) > 0 }

// update lists a node's morphs, and returns the farthest that they can move a vertex.
func (a *activeMorphs) update(w *world, g *group, slot int) (reach float32) {
	morphs := g.Surface.Mesh.Geometry().Morphs
	first := int(w.nodes.Paints.Values[slot].FirstMorph)
	for len(a.lists.Values) < first+len(morphs) {
		a.lists.Append(activeMorph{})
	}
	list := a.lists.EditRange(first, first+len(morphs))[:0:len(morphs)]

	var next int32
	for i, weight := range w.nodes.Morphs.Values[first:][:len(morphs)] {
		item := activeMorph{weight: weight}
		item.positions = takeRoom(&next, morphs[i].Positions)
		item.normals = takeRoom(&next, morphs[i].Normals)
		if weight != 0 {
			list = append(list, item)
			reach += mgl32.Abs(weight) * g.meshData.MorphReach[i]
		}
	}
	a.lists.Values[first].count = uint32(len(list))
	return reach
}

// takeRoom returns where offsets start in a table that is full up to next, and moves that on.
func takeRoom(next *int32, offsets []mgl32.Vec3) int32 {
	if len(offsets) == 0 {
		return noOffsets
	}
	start := *next
	*next += int32(len(offsets))
	return start
}

// morphTexels returns the length of a mesh's table.
func morphTexels(morphs []scene.Morph) (count int) {
	for i := range morphs {
		count += len(morphs[i].Positions) + len(morphs[i].Normals)
	}
	return count
}

// A morphTable is a mesh's morphs on the GPU, or on their way there.
type morphTable struct {
	table *gl.Table[mgl32.Vec3] // nil until the first are sent
	left  [][]mgl32.Vec3
	sent  int
	total int
}

func newMorphTable(morphs []scene.Morph) *morphTable {
	t := &morphTable{total: morphTexels(morphs)}
	for i := range morphs {
		t.left = append(t.left, morphs[i].Positions, morphs[i].Normals)
	}
	return t
}

func (t *morphTable) done() bool { return t.left == nil }

func (t *morphTable) sendChunk() {
	if t.table == nil {
		t.table = gl.NewTable[mgl32.Vec3](gl.Float3)
		t.table.Resize(t.total)
	}
	chunk := takeChunk(&t.left[0])
	t.table.Update(t.sent, chunk)
	t.sent += len(chunk)
	if t.left[0] == nil {
		t.left = t.left[1:]
	}
	if len(t.left) == 0 {
		t.left = nil
	}
}

func (t *morphTable) delete() {
	if t.table != nil {
		t.table.Delete()
	}
}
