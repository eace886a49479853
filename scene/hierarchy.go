package scene

import (
	"image/color"

	"github.com/takt-engine/takt/internal/column"
	"github.com/takt-engine/takt/internal/tables"
)

// none is the slot of no node.
const none = -1

// nodes holds a scene's nodes, each at one slot in all of its arrays.
type nodes struct {
	clock  *clock
	tick   uint32 // the clock's, which may wrap round
	pool   tables.Pool
	states []nodeState
	links  []links
	poses  column.Moving[Pose]
	data   *tables.Nodes[Surface]

	// stretches is data.Stretch as the poses alone make it. The two differ for a skinned node.
	stretches []float32

	children  []int32 // every node that has a parent, after its parent
	reordered bool    // children is out of date
	resolved  uint32  // the tick in which world transforms were last worked out

	numbered uint32       // how many nodes have been given a number
	audit    *nodeAudit   // nil unless the scene has an audit
	rays     *rayIndex    // nil until a ray is cast
	chains   *chainCaches // nil until a node far down a chain is asked where it is

	lights []heldLight
	skins  []heldSkin
	morphs morphs
	pieces map[int32][]Node // by the slot of each node that has any

	// Scratch.
	between Pose
	removed []int32
}

// A nodeState is what each frame reads of every node, moving or not.
type nodeState struct {
	touched     uint32 // the last tick that changed it or a node above it
	parent      int32
	hidden      bool
	hiddenAbove bool // as of the last resolve
	hasPieces   bool
}

type links struct {
	firstChild, next, previous int32
	number                     uint32 // see audit.NodeNumber
}

func (n *nodes) handle(slot int32) Node {
	if slot == none {
		return Node{}
	}
	return Node{nodes: n, slot: slot, generation: n.pool.Generation(int(slot))}
}

func (n *nodes) add(mesh *Mesh) Node {
	slot, isNew := n.pool.Take()
	if isNew {
		n.grow()
	}
	n.states[slot] = nodeState{parent: none}
	n.links[slot] = links{firstChild: none, next: none, previous: none}
	n.stretches[slot] = 0
	n.data.Stretch[slot] = 0
	*n.poses.Now.Edit(slot) = RestPose()
	*n.data.Paints.Edit(slot) = tables.Paint{Color: color.NRGBA(White)}
	*n.data.Parts.Edit(slot) = tables.Part[Surface]{Surface: Surface{Mesh: mesh}}
	if mesh.morphCount() > 0 {
		n.holdMorphs(int32(slot))
	}
	n.snap(int32(slot))
	n.rays.noteAdded(int32(slot))
	if n.audit == nil || n.audit.noteAdded(slot) {
		n.numbered++
		n.links[slot].number = n.numbered
	}
	return n.handle(int32(slot))
}

// grow makes room for a new slot.
func (n *nodes) grow() {
	n.states = append(n.states, nodeState{})
	n.links = append(n.links, links{})
	n.poses.Append(Pose{})
	n.stretches = append(n.stretches, 0)
	n.data.Stretch = append(n.data.Stretch, 0)
	n.data.World.Append(tables.Transform{})
	n.data.Paints.Append(tables.Paint{})
	n.data.Parts.Append(tables.Part[Surface]{})
}

func (n *nodes) remove(root int32) {
	isInTree := n.states[root].parent != none || n.links[root].firstChild != none
	n.reordered = n.reordered || isInTree
	n.chains.forget(root)
	n.unlink(root)
	n.removed = n.appendTree(n.removed[:0], root)
	for _, slot := range n.removed {
		if held := n.morphs.of(slot); held != nil {
			n.morphs.drop(held)
		}
		if n.states[slot].hasPieces {
			delete(n.pieces, slot)
		}
		n.rays.noteRemoved(slot)
		n.pool.Retire(int(slot))
		n.pool.Recycle(int(slot))
		n.states[slot] = nodeState{touched: n.tick, parent: none, hidden: true}
		n.links[slot].firstChild = none
		*n.data.Parts.Edit(int(slot)) = tables.Part[Surface]{}
	}
}

// appendTree appends a node and all that it carries, each after its parent.
func (n *nodes) appendTree(list []int32, root int32) []int32 {
	list = append(list, root)
	for i := len(list) - 1; i < len(list); i++ {
		for child := n.links[list[i]].firstChild; child != none; child = n.links[child].next {
			list = append(list, child)
		}
	}
	return list
}

func (n *nodes) link(child, parent int32) {
	n.states[child].parent = parent
	if parent == none {
		return
	}
	sibling := n.links[parent].firstChild
	n.links[child].next = sibling
	n.links[child].previous = none
	n.links[parent].firstChild = child
	if sibling != none {
		n.links[sibling].previous = child
	}
}

func (n *nodes) unlink(child int32) {
	parent := n.states[child].parent
	if parent == none {
		return
	}
	own := n.links[child]
	if own.previous == none {
		n.links[parent].firstChild = own.next
	} else {
		n.links[own.previous].next = own.next
	}
	if own.next != none {
		n.links[own.next].previous = own.previous
	}
}

// carries reports whether other is that slot, or somewhere below it.
func (n *nodes) carries(slot, other int32) bool {
	for other != slot && other != none && n.links[slot].firstChild != none {
		other = n.states[other].parent
	}
	return other == slot
}

// reorder lists one tree after another. The nodes of each mostly lie together in memory, and so a frame that
// goes through the list misses the cache less than if it took all trees a level at a time.
func (n *nodes) reorder() {
	n.children = n.children[:0]
	for slot := range n.states {
		if parent := n.states[slot].parent; parent != none && n.states[parent].parent == none {
			n.children = n.appendTree(n.children, int32(slot))
		}
	}
	n.reordered = false
}

// snap has a node be drawn with no blending: as it is now, or as this tick leaves it.
func (n *nodes) snap(slot int32) {
	n.states[slot].touched = n.tick
	if n.clock.ticking {
		n.pool.Added = append(n.pool.Added, uint32(slot))
	} else {
		n.snapNow(slot)
	}
}

// snapNow has a node's pose and weights always have been what they are.
func (n *nodes) snapNow(slot int32) {
	n.poses.Snap(int(slot))
	n.snapMorphs(slot)
	n.chains.forget(slot)
}

func (n *nodes) beginTick() {
	n.tick++
	n.poses.Settle()
}

func (n *nodes) endTick() {
	for _, slot := range n.pool.Added {
		n.poses.Snap(int(slot))
		n.snapMorphs(int32(slot))
	}
	for _, slot := range n.pool.Teleported {
		now := &n.poses.Now.Values[slot]
		before := n.poses.Before.Edit(int(slot))
		before.Rotation = now.Rotation
		before.Scale = now.Scale
		n.snapMorphs(int32(slot))
	}
	n.chains.forgetDrawn()
	n.pool.EndTick()
	if n.reordered && len(n.children) > 2*len(n.states) {
		n.reorder() // a scene that is never drawn must not gather stale entries
	}
}
