package scene

import (
	"slices"

	"github.com/takt-engine/takt/internal/tables"
)

// resolve works out the world transform, blend of the way through the last tick, of each node that
// may have moved since it last did. Local poses are blended first, so that an orbit stays round.
func (n *nodes) resolve(blend float32) {
	if n.reordered {
		n.reorder()
	}
	since := n.resolved
	n.resolved = n.tick
	world := &n.data.World

	for slot := range n.states {
		if state := &n.states[slot]; state.parent == none && state.touchedSince(since) {
			stretch := n.local(world.Edit(slot), slot, blend)
			n.setStretch(slot, stretch)
		}
	}

	var local tables.Transform
	for _, slot := range n.children {
		state := &n.states[slot]
		if above := &n.states[state.parent]; above.touchedSince(state.touched) {
			state.touched = above.touched
		}
		if state.touchedSince(since) {
			stretch := n.local(&local, int(slot), blend)
			n.setStretch(int(slot), stretch*n.data.Stretch[state.parent])
			world.Edit(int(slot)).SetProduct(&world.Values[state.parent], &local)
		}
	}
	n.resolveSkins(since)
	n.resolveMorphs(since, blend)
}

func (s *nodeState) touchedSince(tick uint32) bool { return isSince(s.touched, tick) }

// isSince reports whether a tick is another or comes after it, though their count may wrap round.
func isSince(tick, other uint32) bool { return int32(tick-other) >= 0 }

// local sets t to a node's transform in its parent, and returns its own part of its stretch.
func (n *nodes) local(t *tables.Transform, slot int, blend float32) (stretch float32) {
	pose := &n.poses.Now.Values[slot]
	if blend < 1 && n.states[slot].touched == n.tick { // or rounding would depend on the frame rate
		n.between.mix(&n.poses.Before.Values[slot], pose, blend)
		pose = &n.between
	}
	pose.compose(t)

	x, y, z := pose.Scale[0], pose.Scale[1], pose.Scale[2]
	stretch = abs(x)
	if y != x || z != x {
		stretch = max(stretch, abs(y), abs(z))
	}
	switch {
	case n.states[slot].hidden:
		return 0
	case x*y*z < 0:
		return -stretch
	}
	return stretch
}

func (n *nodes) setStretch(slot int, stretch float32) {
	if n.data.Stretch[slot] != stretch {
		n.changeStretch(slot, stretch)
	}
}

func (n *nodes) changeStretch(slot int, stretch float32) {
	n.data.Stretch[slot] = stretch
	if mirrored := stretch < 0; mirrored != n.data.Parts.Values[slot].Mirrored {
		n.data.Parts.Edit(slot).Mirrored = mirrored
	}
}

// A heldSkin is a skin in a figure.
type heldSkin struct {
	inverseBinds []tables.Transform
	joints       []Node
	users        []Node // whose meshes it bends
	first        int    // of its transforms in the table of joints
}

func (n *nodes) resolveSkins(since uint32) {
	n.skins = slices.DeleteFunc(n.skins, func(h heldSkin) bool { return !slices.ContainsFunc(h.users, Node.Alive) })
	first := 0
	for i := range n.skins {
		n.resolveSkin(&n.skins[i], first, since)
		first += len(n.skins[i].joints)
	}
}

// resolveSkin brings a skin's transforms up to date, in the table of joints from first on.
func (n *nodes) resolveSkin(skin *heldSkin, first int, since uint32) {
	joints := &n.data.Joints
	for len(joints.Values) < first+len(skin.joints) {
		joints.Append(tables.Transform{})
	}
	shifted := skin.first != first
	skin.first = first

	moved := shifted
	for i, joint := range skin.joints {
		if shifted || n.states[joint.slot].touchedSince(since) && joint.Alive() {
			joints.Edit(first+i).SetProduct(&n.data.World.Values[joint.slot], &skin.inverseBinds[i])
			moved = true
		}
	}
	for _, user := range skin.users {
		if moved && user.Alive() {
			n.data.World.Edit(int(user.slot)) // its bounds have changed
			n.data.Paints.Edit(int(user.slot)).FirstJoint = uint32(first)
		}
	}
}
