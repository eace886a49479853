package scene

import "github.com/go-gl/mathgl/mgl32"

// A Node is a place in the 3D world, which may show a mesh, hold a light and carry other nodes.
// Nodes with the same mesh and material are drawn in one call, and those out of sight not at all.
// Its setters return it, so that they chain.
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
func (n Node) Alive() bool { return n.nodes != nil && n.nodes.slots[n.slot].generation == n.generation }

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
	i := n.index()
	return n.nodes.handle(n.nodes.slots[i].parent)
}

// SetParent has another node carry n, or none for the zero Node. The pose stays the same, now in
// the new parent. It panics if n would carry itself.
func (n Node) SetParent(parent Node) Node {
	slot, above := int32(n.index()), int32(none)
	if parent != (Node{}) {
		above = int32(parent.index())
	}
	if above != none && (parent.nodes != n.nodes || n.nodes.carries(slot, above)) {
		panic("scene: a node's parent must be of the same scene, and neither the node nor one that it carries")
	}
	if above == n.nodes.slots[slot].parent {
		return n
	}
	n.nodes.unlink(slot)
	n.nodes.link(slot, above)
	n.nodes.reordered = true
	n.nodes.snap(slot)
	return n
}

// Pose returns where the node is in its parent.
func (n Node) Pose() Pose {
	i := n.index()
	return n.nodes.poses.Now.Values[i]
}

// Position returns the position of [Node.Pose].
func (n Node) Position() mgl32.Vec3 {
	i := n.index()
	return n.nodes.poses.Now.Values[i].Position
}

// World returns the matrix from the node's own space to the world.
func (n Node) World() mgl32.Mat4 { return n.world(0) }

// world is World with that share of the last tick taken back.
func (n Node) world(back float32) mgl32.Mat4 {
	world, poses := NewTransform(mgl32.Ident4()), &n.nodes.poses
	for slot := int32(n.index()); slot != none; slot = n.nodes.slots[slot].parent {
		pose := poses.Now.Values[slot]
		if back != 0 {
			pose.mix(&poses.Before.Values[slot], &pose, 1-back)
		}
		var outer Transform
		outer.setPose(&pose)
		outer.setProduct(&outer, &world)
		world = outer
	}
	return world.Mat4()
}

// WorldPosition returns where the node is in the world.
func (n Node) WorldPosition() mgl32.Vec3 { return n.World().Col(3).Vec3() }

// changing must be called before those parts are changed.
func (n Node) changing(parts part) {
	if n.nodes != nil && n.nodes.audit != nil {
		n.nodes.audit.noteChange(n, parts)
	}
}

// edit returns the pose, to be changed.
func (n Node) edit() *Pose {
	i := n.index()
	n.nodes.slots[i].touched = n.nodes.tick
	return n.nodes.poses.Now.Edit(i)
}

// editBefore returns the pose before the last tick. Outside a tick a setter changes that too, so
// that what it does shows at once.
func (n Node) editBefore() *Pose { return n.nodes.poses.Before.Edit(int(n.slot)) }

// SetPose sets position, rotation and scale.
func (n Node) SetPose(pose Pose) Node {
	return n.SetPosition(pose.Position).SetRotation(pose.Rotation).SetScale(pose.Scale)
}

// SetPosition moves the node to a point of its parent.
func (n Node) SetPosition(position mgl32.Vec3) Node {
	n.changing(positionPart)
	now := n.edit()
	if !*n.nodes.ticking {
		jump(n.editBefore().Position[:], now.Position[:], position[:])
	}
	now.Position = position
	return n
}

// Move moves the node by a step in its parent. Outside a tick that shows at once, and any glide goes on.
func (n Node) Move(step mgl32.Vec3) Node {
	n.changing(positionPart)
	now := n.edit()
	at := &now.Position
	at[0], at[1], at[2] = at[0]+step[0], at[1]+step[1], at[2]+step[2]
	if !*n.nodes.ticking {
		before := n.editBefore()
		before.Position = before.Position.Add(step)
	}
	return n
}

// Teleport is SetPosition for a jump: neither the node nor what it carries is drawn on the way, or
// turning to the rotation that this tick gives it. A further move in the same tick glides on from
// there. A camera that follows it by code needs [Scene.Cut].
func (n Node) Teleport(position mgl32.Vec3) Node {
	all := n.SetPosition(position).nodes
	all.poses.Snap(int(n.slot))
	if *all.ticking {
		all.teleported = append(all.teleported, n.slot)
	}
	if all.audit != nil {
		all.audit.noteTeleport(int(n.slot))
	}
	return n
}

// SetRotation sets the rotation. It is drawn turning the short way.
func (n Node) SetRotation(rotation mgl32.Quat) Node {
	n.changing(rotationPart)
	now := n.edit()
	if rotation == now.Rotation {
		return n
	}
	now.Rotation = rotation.Normalize()
	if !*n.nodes.ticking {
		n.editBefore().Rotation = now.Rotation
	}
	return n
}

// Rotate turns the node further about an axis of its own, anticlockwise as seen from its tip.
func (n Node) Rotate(axis mgl32.Vec3, angle float32) Node {
	n.changing(rotationPart)
	now := n.edit()
	now.rotate(axis[0], axis[1], axis[2], angle)
	if !*n.nodes.ticking {
		n.editBefore().rotate(axis[0], axis[1], axis[2], angle)
	}
	return n
}

// LookAt turns the node upright with its -z towards a point of its parent. Lights shine that way.
func (n Node) LookAt(target mgl32.Vec3) Node {
	var aim Camera
	aim.LookAt(n.Position(), target)
	return n.SetRotation(aim.Rotation())
}

// SetScale sets the scale. A negative one mirrors.
func (n Node) SetScale(scale mgl32.Vec3) Node {
	n.changing(scalePart)
	now := n.edit()
	if !*n.nodes.ticking {
		jump(n.editBefore().Scale[:], now.Scale[:], scale[:])
	}
	now.Scale = scale
	return n
}

// SetHidden hides or shows the node with all that it carries. A hidden node is ready to be shown:
// its mesh is uploaded and its shader compiled.
func (n Node) SetHidden(hidden bool) Node {
	n.changing(hiddenPart)
	n.edit()
	n.nodes.slots[n.slot].hidden = hidden
	return n
}

func (n Node) editPart() *Part {
	n.edit()
	return n.nodes.data.Parts.Edit(int(n.slot))
}

// SetMesh shows another mesh, or none.
func (n Node) SetMesh(mesh *Mesh) Node {
	n.changing(meshPart)
	shown := n.editPart()
	shown.Mesh, shown.Skinned = mesh, shown.Skinned && mesh != nil && mesh.joints > 0
	return n
}

// SetMaterial sets what the mesh is made of. Nil means a plain white material.
func (n Node) SetMaterial(material *Material) Node {
	n.changing(materialPart)
	n.editPart().Material = material
	return n
}

// SetColor multiplies the material's colour for this node alone, at no cost in draw calls.
// An alpha below 255 makes it transparent.
func (n Node) SetColor(color Color) Node {
	i := n.index()
	n.changing(colorPart)
	n.nodes.data.Paints.Edit(i).Color = color
	if faded := color.A < 255; faded != n.nodes.data.Parts.Values[i].Faded {
		n.editPart().Faded = faded
	}
	return n
}
