package scene

import "github.com/takt-engine/takt/internal/tables"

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
		above := &n.states[state.parent]
		if above.touchedSince(state.touched) {
			state.touched = above.touched
		}
		if state.touchedSince(since) {
			state.hiddenAbove = above.isOutOfSight()
			stretch := n.local(&local, int(slot), blend)
			n.setStretch(int(slot), stretch*n.stretches[state.parent])
			world.Edit(int(slot)).SetProduct(&world.Values[state.parent], &local)
		}
	}
	n.resolveSkins(since)
	n.resolveMorphs(since, blend)
}

func (s *nodeState) touchedSince(tick uint32) bool { return isSince(s.touched, tick) }

// isOutOfSight reports whether the node, or one that carries it, was hidden when it was last resolved.
func (s *nodeState) isOutOfSight() bool { return s.hidden || s.hiddenAbove && s.parent != none }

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
	if n.states[slot].hidden {
		return 0
	}
	return pose.stretch()
}

// stretch returns the most by which a pose lengthens anything, as a negative number if it mirrors.
func (p *Pose) stretch() float32 {
	x, y, z := p.Scale[0], p.Scale[1], p.Scale[2]
	stretch := abs(x)
	if y != x || z != x {
		stretch = max(stretch, abs(y), abs(z))
	}
	if x*y*z < 0 {
		return -stretch
	}
	return stretch
}

func (n *nodes) setStretch(slot int, stretch float32) {
	if n.stretches[slot] != stretch {
		n.changeStretch(slot, stretch)
	}
}

func (n *nodes) changeStretch(slot int, stretch float32) {
	n.stretches[slot] = stretch
	if !n.data.Parts.Values[slot].Skinned {
		n.drawWithStretch(slot, stretch)
	}
}

// drawWithStretch sets what the renderer takes for a node's stretch.
func (n *nodes) drawWithStretch(slot int, stretch float32) {
	n.data.Stretch[slot] = stretch
	if mirrored := stretch < 0; mirrored != n.data.Parts.Values[slot].Mirrored {
		n.data.Parts.Edit(slot).Mirrored = mirrored
	}
}
