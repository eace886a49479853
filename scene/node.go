package scene

import (
	"image/color"

	"github.com/takt-engine/takt/internal/tables"
)

// A Node is a place in the 3D world, which may show a mesh, hold a light and carry other nodes.
// Nodes with the same mesh and material are drawn in one call, and those out of sight not at all.
// Its setters return it, so that they chain.
//
// The node of a [Figure] stands for all of the figure's meshes, and that of a [ModelNode] for all of its
// surfaces: the colour, material, tags and morphs that are set of it are set of them.
type Node struct {
	nodes      *nodes
	slot       int32
	generation uint32
}

// Add adds a node at the origin. The mesh may be nil, for a node that only carries others.
func (s *Scene) Add(mesh *Mesh) Node { return s.nodes.add(mesh) }

// Add adds a node that n carries.
func (n Node) Add(mesh *Mesh) Node {
	parent := n.index()
	child := n.nodes.add(mesh)
	n.nodes.link(child.slot, int32(parent))
	n.nodes.children = append(n.nodes.children, child.slot)
	return child
}

// Alive reports whether the node has been added and not removed.
func (n Node) Alive() bool {
	return n.nodes != nil && n.nodes.pool.Generation(int(n.slot)) == n.generation
}

func (n Node) index() int {
	if !n.Alive() {
		panic("scene: a node cannot be used before it is added or after it is removed: ask Alive")
	}
	return int(n.slot)
}

// Remove removes the node and all that it carries, if it is still there.
func (n Node) Remove() {
	if n.Alive() {
		n.nodes.remove(n.slot)
	}
}

// Parent returns the node that carries n, or the zero Node.
func (n Node) Parent() Node {
	slot := n.index()
	return n.nodes.handle(n.nodes.states[slot].parent)
}

// SetParent has another node carry n, or none for the zero Node. The pose stays the same, now in
// the new parent. It panics if n would carry itself.
func (n Node) SetParent(parent Node) Node {
	slot := int32(n.index())
	above := int32(none)
	if parent != (Node{}) {
		above = int32(parent.index())
	}
	if above != none && (parent.nodes != n.nodes || n.nodes.carries(slot, above)) {
		panic("scene: a node's parent must be of the same scene, and neither the node nor one that it carries")
	}
	if above == n.nodes.states[slot].parent {
		return n
	}
	n.nodes.chains.forget(slot)
	n.nodes.unlink(slot)
	n.nodes.link(slot, above)
	n.nodes.reordered = true
	n.nodes.rays.noteChange(slot)
	n.nodes.snap(slot)
	return n
}

// changing must be called before those attributes are changed.
func (n Node) changing(changed attributes) {
	if n.nodes != nil && (n.nodes.audit != nil || n.nodes.rays != nil || n.nodes.chains != nil) {
		n.noteChange(changed)
	}
}

func (n Node) noteChange(changed attributes) {
	slot := int32(n.index())
	if n.nodes.audit != nil {
		n.nodes.audit.noteChange(n, changed)
	}
	switch changed {
	case colorAttribute, tagsAttribute: // rays read those as they go
	case meshAttribute, materialAttribute:
		n.nodes.rays.noteSurface(slot)
	default:
		n.nodes.rays.noteChange(slot)
		n.nodes.chains.forget(slot)
	}
}

// Hidden reports whether the node itself is hidden, whatever carries it.
func (n Node) Hidden() bool {
	slot := n.index()
	return n.nodes.states[slot].hidden
}

// SetHidden hides or shows the node with all that it carries. A hidden node is ready to be shown:
// its mesh is uploaded and its shader compiled.
func (n Node) SetHidden(hidden bool) Node {
	n.changing(hiddenAttribute)
	n.editPose()
	n.nodes.states[n.slot].hidden = hidden
	return n
}

func (n Node) part() *tables.Part[Surface] {
	slot := n.index()
	return &n.nodes.data.Parts.Values[slot]
}

func (n Node) editPart() *tables.Part[Surface] {
	n.editPose() // its bounds may change
	return n.nodes.data.Parts.Edit(int(n.slot))
}

// Mesh returns what the node shows, or nil.
func (n Node) Mesh() *Mesh { return n.part().Surface.Mesh }

// SetMesh shows another mesh, or none. The weights of morphs stay, by index.
func (n Node) SetMesh(mesh *Mesh) Node {
	n.changing(meshAttribute)
	part := n.editPart()
	part.Surface.Mesh = mesh
	if part.Skinned && (mesh == nil || mesh.JointCount() == 0) {
		part.Skinned = false
		n.nodes.drawWithStretch(int(n.slot), n.nodes.stretches[n.slot])
	}
	n.nodes.noteMesh(n.slot)
	return n
}

// Material returns what [Node.SetMaterial] has set.
func (n Node) Material() *Material { return n.part().Surface.Material }

// SetMaterial sets what the mesh is made of. Nil means a plain white material.
func (n Node) SetMaterial(material *Material) Node {
	n.changing(materialAttribute)
	n.editPart().Surface.Material = material
	for piece := range n.pieces {
		piece.SetMaterial(material)
	}
	return n
}

// Tags returns what [Node.SetTags] has set.
func (n Node) Tags() Tags { return Tags(n.part().Tags) }

// SetTags sets the marks by which views show the node's own mesh, or leave it out.
func (n Node) SetTags(tags Tags) Node {
	n.changing(tagsAttribute)
	n.editPart().Tags = uint32(tags)
	for piece := range n.pieces {
		piece.SetTags(tags)
	}
	return n
}

// Color returns the node's own colour, which starts as white.
func (n Node) Color() Color {
	slot := n.index()
	return Color(n.nodes.data.Paints.Values[slot].Color)
}

// SetColor multiplies the material's colour for this node alone, at no cost in draw calls.
// An alpha below 255 makes it transparent.
func (n Node) SetColor(tint Color) Node {
	slot := n.index()
	n.changing(colorAttribute)
	n.nodes.data.Paints.Edit(slot).Color = color.NRGBA(tint)
	if faded := tint.A < White.A; faded != n.nodes.data.Parts.Values[slot].Faded {
		n.editPart().Faded = faded
	}
	for piece := range n.pieces {
		piece.SetColor(tint)
	}
	return n
}
