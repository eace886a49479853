package scene

import (
	"slices"
	"sync/atomic"

	"github.com/takt-engine/takt/internal/tables"
)

// This file keeps the weights of nodes' morphs, and blends them into the table that the renderer reads.

// morphsGained counts the times that [Mesh.Set] has given morphs to a mesh that had none. A mesh does not
// know its nodes, and this spares each frame the search for them.
var morphsGained atomic.Uint32

// morphs holds the weights of the nodes that show a mesh with morphs, or once did.
type morphs struct {
	held   []*heldMorphs // in the order of the table
	bySlot []*heldMorphs // nil for other nodes, and no longer than it needs to be
	gained uint32        // morphsGained, when the nodes were last searched
}

// heldMorphs is one node's weights. They stay with it when it shows another mesh.
type heldMorphs struct {
	node    Node
	weights []morphWeight // those past the end are 0
	touched uint32        // the last tick that changed one; only in that tick do they glide

	first, count int // of its weights in the table
	place        int // in held
}

type morphWeight struct {
	now, before float32
	audited     float32 // without what was set between ticks
}

// of returns nil for a node that has no weights.
func (m *morphs) of(slot int32) *heldMorphs {
	if int(slot) >= len(m.bySlot) {
		return nil
	}
	return m.bySlot[slot]
}

func (m *morphs) weight(slot int32, index int) float32 {
	held := m.of(slot)
	if held == nil || index >= len(held.weights) {
		return 0
	}
	return held.weights[index].now
}

// drop forgets a node's weights. The last in the table take their place.
func (m *morphs) drop(held *heldMorphs) {
	last := len(m.held) - 1
	m.held[held.place] = m.held[last]
	m.held[held.place].place = held.place
	m.held = slices.Delete(m.held, last, last+1)
	m.bySlot[held.node.slot] = nil
}

// noteMesh gives a node weights if its mesh needs them.
func (n *nodes) noteMesh(slot int32) {
	if n.data.Parts.Values[slot].Surface.Mesh.morphCount() > 0 {
		n.holdMorphs(slot)
	}
}

func (n *nodes) holdMorphs(slot int32) *heldMorphs {
	m := &n.morphs
	for len(m.bySlot) <= int(slot) {
		m.bySlot = append(m.bySlot, nil)
	}
	if m.bySlot[slot] == nil {
		m.bySlot[slot] = &heldMorphs{node: n.handle(slot), touched: n.tick, first: none, place: len(m.held)}
		m.held = append(m.held, m.bySlot[slot])
	}
	return m.bySlot[slot]
}

// editWeight returns one of the node's weights, to be changed.
func (n Node) editWeight(index int) *morphWeight {
	n.nodes.rays.noteChange(n.slot)
	held := n.nodes.holdMorphs(n.slot)
	for len(held.weights) <= index {
		held.weights = append(held.weights, morphWeight{})
	}
	if held.touched != n.nodes.tick {
		held.touched = n.nodes.tick
		held.snap()
	}
	return &held.weights[index]
}

func (h *heldMorphs) snap() {
	for i := range h.weights {
		h.weights[i].before = h.weights[i].now
	}
}

// snapMorphs has the weights of a node and of its pieces be drawn as they are now.
func (n *nodes) snapMorphs(slot int32) {
	if len(n.morphs.held) > 0 { // apart from the rest, so that it is inlined
		n.snapHeldMorphs(slot)
	}
}

func (n *nodes) snapHeldMorphs(slot int32) {
	if !n.pool.InUse(int(slot)) {
		return
	}
	for shown := range n.handle(slot).withPieces {
		if held := n.morphs.of(shown.slot); held != nil {
			held.snap()
		}
	}
}

// resolveMorphs lays all weights end to end in the table, blend of the way through the last tick.
func (n *nodes) resolveMorphs(since uint32, blend float32) {
	if gained := morphsGained.Load(); gained != n.morphs.gained {
		n.morphs.gained = gained
		for slot := range n.states {
			n.noteMesh(int32(slot))
		}
	}

	table := &n.data.Morphs
	first := 0
	for _, held := range n.morphs.held {
		count := held.node.Mesh().morphCount()
		for len(table.Values) < first+count {
			table.Append(0)
		}
		shifted := held.first != first || held.count != count
		if shifted {
			held.first = first
			held.count = count
			n.data.Paints.Edit(int(held.node.slot)).FirstMorph = uint32(first)
			n.data.World.Edit(int(held.node.slot)) // its bounds have changed
		}
		if shifted || isSince(held.touched, since) {
			held.write(n.data, blend)
		}
		first += count
	}
	table.Truncate(first)
}

// write changes only the weights that differ, so that those which are held still are not uploaded.
func (h *heldMorphs) write(data *tables.Nodes[Surface], blend float32) {
	gliding := blend < 1 && h.touched == h.node.nodes.tick
	for i, was := range data.Morphs.Values[h.first:][:h.count] {
		var w morphWeight
		if i < len(h.weights) {
			w = h.weights[i]
		}
		drawn := w.now
		if gliding {
			drawn = lerp(w.before, w.now, blend)
		}
		if drawn != was {
			*data.Morphs.Edit(h.first + i) = drawn
			data.World.Edit(int(h.node.slot)) // its bounds have changed
		}
	}
}
