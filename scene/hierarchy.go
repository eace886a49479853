package scene

import "github.com/takt-engine/takt/internal/column"

const none = -1

// nodes holds a scene's nodes, each at one index in all of its arrays.
type nodes struct {
	ticking    *bool
	back       *float32 // these two are the scene's
	tick       uint32
	slots      []slot
	links      []links
	poses      column.Moving[Pose]
	data       NodeData
	free       []int32
	fresh      []int32 // to be drawn without blending after this tick
	teleported []int32 // the same, but for their positions

	children  []int32 // every node that has a parent, after its parent
	reordered bool    // children is out of date
	resolved  uint32  // the tick in which world transforms were last worked out

	between Pose       // scratch
	made    uint32     // how many nodes have been given a number
	audit   *nodeAudit // nil unless the scene has an audit

	lights []heldLight
	skins  []heldSkin
}

// slot is what each frame reads of every node, moving or not.
type slot struct {
	generation uint32 // odd while it holds a node
	touched    uint32 // the last tick that changed it or a node above it
	parent     int32
	hidden     bool
}

type links struct {
	firstChild, next, previous int32
	number                     uint32 // see Audit.NodeNumber
}

func (n *nodes) handle(at int32) Node {
	if at == none {
		return Node{}
	}
	return Node{n, at, n.slots[at].generation}
}

func (n *nodes) add(mesh *Mesh) Node {
	at, d := len(n.slots), &n.data
	if last := len(n.free) - 1; last >= 0 {
		at, n.free = int(n.free[last]), n.free[:last]
	} else {
		n.slots, n.links, d.Stretch = append(n.slots, slot{}), append(n.links, links{}), append(d.Stretch, 0)
		n.poses.Append(Pose{})
		d.World.Append(Transform{})
		d.Paints.Append(Paint{})
		d.Parts.Append(Part{})
	}
	n.slots[at] = slot{generation: n.slots[at].generation + 1, parent: none}
	n.links[at], d.Stretch[at] = links{firstChild: none, next: none, previous: none}, 0
	*n.poses.Now.Edit(at), *d.Paints.Edit(at), *d.Parts.Edit(at) = RestPose(), Paint{Color: White}, Part{Mesh: mesh}
	n.snap(int32(at))
	if n.audit == nil || n.audit.noteAdded(at) {
		n.made++
		n.links[at].number = n.made
	}
	return n.handle(int32(at))
}

func (n *nodes) remove(root int32) {
	n.reordered = n.reordered || n.slots[root].parent != none || n.links[root].firstChild != none
	n.unlink(root)
	first := len(n.free)
	n.free = n.appendDescendants(append(n.free, root), first)
	for _, at := range n.free[first:] {
		n.slots[at] = slot{generation: n.slots[at].generation + 1, touched: n.tick, parent: none, hidden: true}
		n.links[at].firstChild, *n.data.Parts.Edit(int(at)) = none, Part{}
	}
}

// appendDescendants adds all that the nodes of list[first:] carry, each after its parent.
func (n *nodes) appendDescendants(list []int32, first int) []int32 {
	for i := first; i < len(list); i++ {
		for child := n.links[list[i]].firstChild; child != none; child = n.links[child].next {
			list = append(list, child)
		}
	}
	return list
}

func (n *nodes) link(child, parent int32) {
	if n.slots[child].parent = parent; parent == none {
		return
	}
	sibling := n.links[parent].firstChild
	n.links[child].next, n.links[child].previous, n.links[parent].firstChild = sibling, none, child
	if sibling != none {
		n.links[sibling].previous = child
	}
}

func (n *nodes) unlink(child int32) {
	parent, own := n.slots[child].parent, n.links[child]
	if parent == none {
		return
	}
	if own.previous == none {
		n.links[parent].firstChild = own.next
	} else {
		n.links[own.previous].next = own.next
	}
	if own.next != none {
		n.links[own.next].previous = own.previous
	}
}

// carries reports whether other is at, or somewhere below it.
func (n *nodes) carries(at, other int32) bool {
	for other != at && other != none && n.links[at].firstChild != none {
		other = n.slots[other].parent
	}
	return other == at
}

func (n *nodes) reorder() {
	n.children, n.reordered = n.children[:0], false
	for at := range n.slots {
		if parent := n.slots[at].parent; parent != none && n.slots[parent].parent == none {
			n.children = append(n.children, int32(at))
		}
	}
	n.children = n.appendDescendants(n.children, 0)
}

func (n *nodes) snap(at int32) {
	if n.slots[at].touched = n.tick; *n.ticking {
		n.fresh = append(n.fresh, at)
	} else {
		n.poses.Snap(int(at))
	}
}

func (n *nodes) beginTick() {
	n.tick++
	n.poses.Settle()
}

func (n *nodes) endTick() {
	for _, at := range n.fresh {
		n.poses.Snap(int(at))
	}
	for _, at := range n.teleported {
		before, now := n.poses.Before.Edit(int(at)), &n.poses.Now.Values[at]
		before.Rotation, before.Scale = now.Rotation, now.Scale
	}
	if n.fresh, n.teleported = n.fresh[:0], n.teleported[:0]; n.reordered && len(n.children) > 2*len(n.slots) {
		n.reorder() // a scene that is never drawn must not gather stale entries
	}
}
