package scene

import "slices"

// resolve works out the world transform, blend of the way through the last tick, of each node that
// may have moved since it last did. Local poses are blended first, so that an orbit stays round.
func (n *nodes) resolve(blend float32) {
	if n.reordered {
		n.reorder()
	}
	since, d := n.resolved, &n.data
	n.resolved = n.tick
	for at := range n.slots {
		if s := &n.slots[at]; s.parent == none && s.touchedSince(since) {
			n.setStretch(at, n.local(d.World.Edit(at), at, blend))
		}
	}
	var local Transform
	for _, at := range n.children {
		s := &n.slots[at]
		if above := &n.slots[s.parent]; above.touchedSince(s.touched) {
			s.touched = above.touched
		}
		if s.touchedSince(since) {
			n.setStretch(int(at), n.local(&local, int(at), blend)*d.Stretch[s.parent])
			d.World.Edit(int(at)).setProduct(&d.World.Values[s.parent], &local)
		}
	}
	n.resolveSkins(since)
}

func (s *slot) touchedSince(tick uint32) bool { return int32(s.touched-tick) >= 0 }

// local sets t to a node's transform in its parent, and returns its part of [NodeData.Stretch].
func (n *nodes) local(t *Transform, at int, blend float32) (stretch float32) {
	pose := &n.poses.Now.Values[at]
	if blend < 1 && n.slots[at].touched == n.tick { // or rounding would depend on the frame rate
		n.between.mix(&n.poses.Before.Values[at], pose, blend)
		pose = &n.between
	}
	t.setPose(pose)
	x, y, z := pose.Scale[0], pose.Scale[1], pose.Scale[2]
	if stretch = abs(x); y != x || z != x {
		stretch = max(stretch, abs(y), abs(z))
	}
	switch {
	case n.slots[at].hidden:
		return 0
	case x*y*z < 0:
		return -stretch
	}
	return stretch
}

func (n *nodes) setStretch(at int, stretch float32) {
	d := &n.data
	if old := d.Stretch[at]; old != stretch {
		d.Stretch[at] = stretch
		if mirrored := stretch < 0; mirrored != d.Parts.Values[at].Mirrored {
			d.Parts.Edit(at).Mirrored = mirrored
		}
	}
}

// A heldSkin is a skin in a figure.
type heldSkin struct {
	skin   *Skin
	joints []Node
	users  []Node // whose meshes it bends
	first  int    // of its transforms in NodeData.Joints
}

func (n *nodes) resolveSkins(since uint32) {
	n.skins = slices.DeleteFunc(n.skins, func(h heldSkin) bool { return !slices.ContainsFunc(h.users, Node.Alive) })
	joints, first := &n.data.Joints, 0
	for i := range n.skins {
		h := &n.skins[i]
		for len(joints.Values) < first+len(h.joints) {
			joints.Append(Transform{})
		}
		moved := h.first != first
		for j, joint := range h.joints {
			if h.first != first || n.slots[joint.slot].touchedSince(since) && joint.Alive() {
				joints.Edit(first+j).setProduct(&n.data.World.Values[joint.slot], &h.skin.InverseBinds[j])
				moved = true
			}
		}
		for _, user := range h.users {
			if moved && user.Alive() {
				n.data.World.Edit(int(user.slot)) // its bounds have changed
				n.data.Paints.Edit(int(user.slot)).FirstJoint = uint32(first)
			}
		}
		h.first, first = first, first+len(h.joints)
	}
}
