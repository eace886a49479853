package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// exactVertices is how many vertices Bounds visits before it makes do with meshes' own boxes.
const exactVertices = 50_000_000

// Bounds returns the corners of the box around the model, with its skins and its morphs at rest.
func (m *Model) Bounds() (low, high mgl32.Vec3) {
	worlds := m.restTransforms()
	binds := map[*Skin][]tables.Transform{}
	b := emptyBox()
	visited := 0
	for i, node := range m.Nodes {
		if node.Skin != nil && binds[node.Skin] == nil {
			binds[node.Skin] = node.Skin.inverseBinds()
		}
		for _, surface := range node.Surfaces {
			g := surface.Mesh.Geometry()
			reach, applied := node.restReach(surface.Mesh)
			visited += len(g.Positions) * (1 + applied)
			switch {
			case visited > exactVertices:
				b.addCorners(surface.Mesh, reach, &worlds[i])
			case node.Skin != nil && surface.Mesh.JointCount() > 0:
				b.addSkinned(g, node.restPositions(g), node.Skin.Joints, binds[node.Skin], worlds)
			default:
				for _, p := range node.restPositions(g) {
					b.add(worlds[i].Point(p[0], p[1], p[2]))
				}
			}
		}
	}
	return b.corners()
}

// restTransforms returns where each node is in the model.
func (m *Model) restTransforms() []tables.Transform {
	worlds := make([]tables.Transform, len(m.Nodes))
	for i := range m.Nodes {
		var local tables.Transform
		m.Nodes[i].Pose.compose(&local)
		worlds[i] = local
		if parent := m.Nodes[i].Parent; parent != none {
			worlds[i].SetProduct(&worlds[parent], &local)
		}
	}
	return worlds
}

// restReach returns the farthest that the node's weights can move a vertex, and how many morphs they apply.
func (n *ModelNode) restReach(mesh *Mesh) (reach float32, applied int) {
	for i, farthest := range mesh.data().MorphReach {
		if weight := n.restWeight(i); weight != 0 {
			reach += abs(weight) * farthest
			applied++
		}
	}
	return reach, applied
}

// restPositions returns those of a geometry with the node's weights applied.
func (n *ModelNode) restPositions(g *Geometry) []mgl32.Vec3 {
	if len(n.Morphs) == 0 {
		return g.Positions
	}
	positions := slices.Clone(g.Positions)
	for i := range g.Morphs {
		g.Morphs[i].apply(positions, n.restWeight(i))
	}
	return positions
}

// addCorners adds those of a mesh's own box, with a margin all round.
func (b *box) addCorners(mesh *Mesh, margin float32, world *tables.Transform) {
	low, high := mesh.Bounds()
	low = low.Sub(mgl32.Vec3{margin, margin, margin})
	high = high.Add(mgl32.Vec3{margin, margin, margin})
	for _, x := range [...]float32{low[0], high[0]} {
		for _, y := range [...]float32{low[1], high[1]} {
			b.add(world.Point(x, y, low[2]))
			b.add(world.Point(x, y, high[2]))
		}
	}
}

func (b *box) addSkinned(g *Geometry, positions []mgl32.Vec3, joints []int, binds, worlds []tables.Transform) {
	for i, p := range positions {
		var sum mgl32.Vec3
		for joint, weight := range g.influences(i) {
			x, y, z := worlds[joints[joint]].Point(binds[joint].Point(p.Elem()))
			sum = sum.Add(mgl32.Vec3{x, y, z}.Mul(weight))
		}
		b.add(sum.Elem())
	}
}
