package scene

import "github.com/go-gl/mathgl/mgl32"

// This file is about where a node is.

func (n Node) pose() *Pose {
	slot := n.index()
	return &n.nodes.poses.Now.Values[slot]
}

// editPose returns the pose, to be changed.
func (n Node) editPose() *Pose {
	slot := n.index()
	n.nodes.states[slot].touched = n.nodes.tick
	return n.nodes.poses.Now.Edit(slot)
}

// editPoseBefore returns the pose before the last tick. Outside a tick a setter changes that too, so
// that what it does shows at once.
func (n Node) editPoseBefore() *Pose { return n.nodes.poses.Before.Edit(int(n.slot)) }

// Pose returns where the node is in its parent.
func (n Node) Pose() Pose { return *n.pose() }

// SetPose sets position, rotation and scale.
func (n Node) SetPose(pose Pose) Node {
	return n.SetPosition(pose.Position).SetRotation(pose.Rotation).SetScale(pose.Scale)
}

// World returns the matrix from the node's own space to the world.
func (n Node) World() mgl32.Mat4 { return n.world(asTicked) }

// WorldPosition returns where the node is in the world.
func (n Node) WorldPosition() mgl32.Vec3 { return n.World().Col(3).Vec3() }

// Position returns the position of [Node.Pose].
func (n Node) Position() mgl32.Vec3 { return n.pose().Position }

// SetPosition moves the node to a point of its parent.
func (n Node) SetPosition(position mgl32.Vec3) Node {
	n.changing(positionAttribute)
	now := n.editPose()
	if !n.nodes.clock.ticking {
		jump(n.editPoseBefore().Position[:], now.Position[:], position[:])
	}
	now.Position = position
	return n
}

// Move moves the node by a step in its parent. Outside a tick that shows at once, and any glide goes on.
func (n Node) Move(step mgl32.Vec3) Node {
	n.changing(positionAttribute)
	now := n.editPose()
	now.Position[0] += step[0]
	now.Position[1] += step[1]
	now.Position[2] += step[2]
	if !n.nodes.clock.ticking {
		before := n.editPoseBefore()
		before.Position = before.Position.Add(step)
	}
	return n
}

// Teleport is SetPosition for a jump: neither the node nor what it carries is drawn on the way, or
// on its way to the rotation and morph weights that this tick gives it. A further move in the same tick
// glides on from there. A camera that follows it by code needs [Scene.Cut].
func (n Node) Teleport(position mgl32.Vec3) Node {
	n.SetPosition(position)
	all := n.nodes
	all.snapNow(n.slot)
	if all.clock.ticking {
		all.pool.Teleported = append(all.pool.Teleported, uint32(n.slot))
	}
	if all.audit != nil {
		all.audit.noteTeleport(int(n.slot))
	}
	return n
}

// Rotation returns the rotation of [Node.Pose].
func (n Node) Rotation() mgl32.Quat { return n.pose().Rotation }

// SetRotation sets the rotation. It is drawn turning the short way.
func (n Node) SetRotation(rotation mgl32.Quat) Node {
	n.changing(rotationAttribute)
	now := n.editPose()
	if rotation == now.Rotation {
		return n
	}
	now.Rotation = rotation.Normalize()
	if !n.nodes.clock.ticking {
		n.editPoseBefore().Rotation = now.Rotation
	}
	return n
}

// Rotate turns the node further about an axis of its own, anticlockwise as seen from its tip.
func (n Node) Rotate(axis mgl32.Vec3, angle float32) Node {
	n.changing(rotationAttribute)
	now := n.editPose()
	now.rotate(axis[0], axis[1], axis[2], angle)
	if !n.nodes.clock.ticking {
		n.editPoseBefore().rotate(axis[0], axis[1], axis[2], angle)
	}
	return n
}

// LookAt turns the node upright with its -z towards a point of its parent. Lights shine that way.
func (n Node) LookAt(target mgl32.Vec3) Node {
	var aim Camera
	aim.LookAt(n.Position(), target)
	return n.SetRotation(aim.Rotation())
}

// Scale returns the scale of [Node.Pose].
func (n Node) Scale() mgl32.Vec3 { return n.pose().Scale }

// SetScale sets the scale. A negative one mirrors.
func (n Node) SetScale(scale mgl32.Vec3) Node {
	n.changing(scaleAttribute)
	now := n.editPose()
	if !n.nodes.clock.ticking {
		jump(n.editPoseBefore().Scale[:], now.Scale[:], scale[:])
	}
	now.Scale = scale
	return n
}
