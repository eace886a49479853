package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// This file works out a node's transform in the world, when a game asks for it.
//
// Most nodes have few above them, and multiply their way up: that costs no memory, and a setter nothing.
// Further down a chain, as in a rope, it would take quadratic time. There each transform is made from the
// parent's, and cached. The two ways round differently, so a node's depth alone chooses between them, and
// never what was asked before.

// shortChain is the most nodes, itself included, through which a node multiplies its way up.
const shortChain = 32

func (n Node) world(when moment) mgl32.Mat4 {
	slot := int32(n.index())
	all := n.nodes
	var back float32
	if when == asDrawn {
		back = all.clock.back
	}
	if all.endsLongChain(slot) {
		return all.chainCache(back).world(all, slot).Mat4()
	}

	world := noTransform
	for ; slot != none; slot = all.states[slot].parent {
		var outer tables.Transform
		all.composeBack(&outer, slot, back)
		outer.SetProduct(&outer, &world)
		world = outer
	}
	return world.Mat4()
}

func (n *nodes) endsLongChain(slot int32) bool {
	for range shortChain {
		slot = n.states[slot].parent
		if slot == none {
			return false
		}
	}
	return true
}

// composeBack sets t to a node's transform in its parent, that share of the last tick ago.
func (n *nodes) composeBack(t *tables.Transform, slot int32, back float32) {
	pose := n.poses.Now.Values[slot]
	if back != 0 {
		pose.mix(&n.poses.Before.Values[slot], &pose, 1-back)
	}
	pose.compose(t)
}

// chainCaches holds the transforms of long chains, as the last tick left them and as they are drawn.
type chainCaches struct{ ticked, drawn chainCache }

// A chainCache holds a node's transform only while it holds that of its parent. So its entries make a
// tree, and to forget a branch of that takes no longer than it took to work it out.
type chainCache struct {
	back    float32      // the share of the last tick that is taken back
	entries []chainEntry // by slot
	roots   int32        // the first entry that has no parent
	missing []int32      // scratch

	composed int // how many transforms it has worked out
}

type chainEntry struct {
	world                              tables.Transform
	parent, firstChild, next, previous int32
	isKnown                            bool
}

func (n *nodes) chainCache(back float32) *chainCache {
	if n.chains == nil {
		n.chains = &chainCaches{ticked: chainCache{roots: none}, drawn: chainCache{roots: none}}
	}
	if back == 0 {
		return &n.chains.ticked
	}
	if back != n.chains.drawn.back {
		n.chains.forgetDrawn()
		n.chains.drawn.back = back
	}
	return &n.chains.drawn
}

// forget must be told of each node that moves, gets another parent, or is removed. It does nothing for nil.
func (c *chainCaches) forget(slot int32) {
	if c != nil {
		c.ticked.forget(slot)
		c.drawn.forget(slot)
	}
}

// forgetDrawn must be told of each tick, which changes what is blended. It does nothing for nil.
func (c *chainCaches) forgetDrawn() {
	for c != nil && c.drawn.roots != none {
		c.drawn.forget(c.drawn.roots)
	}
}

func (c *chainCache) world(all *nodes, slot int32) *tables.Transform {
	for len(c.entries) < len(all.states) {
		c.entries = append(c.entries, chainEntry{})
	}
	for above := slot; above != none && !c.entries[above].isKnown; above = all.states[above].parent {
		c.missing = append(c.missing, above)
	}
	for len(c.missing) > 0 {
		c.learn(all, pop(&c.missing))
	}
	return &c.entries[slot].world
}

// learn works out the transform of a node whose parent's is known.
func (c *chainCache) learn(all *nodes, slot int32) {
	parent := all.states[slot].parent
	first := c.firstChildOf(parent)
	entry := &c.entries[slot]
	*entry = chainEntry{parent: parent, firstChild: none, next: *first, previous: none, isKnown: true}
	if *first != none {
		c.entries[*first].previous = slot
	}
	*first = slot

	all.composeBack(&entry.world, slot, c.back)
	if parent != none {
		local := entry.world
		entry.world.SetProduct(&c.entries[parent].world, &local)
	}
	c.composed++
}

func (c *chainCache) firstChildOf(parent int32) *int32 {
	if parent == none {
		return &c.roots
	}
	return &c.entries[parent].firstChild
}

// forget drops a node's entry and all below it, from the leaves up.
func (c *chainCache) forget(top int32) {
	for slot := top; int(top) < len(c.entries) && c.entries[top].isKnown; {
		if entry := &c.entries[slot]; entry.firstChild != none {
			slot = entry.firstChild
		} else {
			c.dropLeaf(entry)
			slot = entry.parent
		}
	}
}

func (c *chainCache) dropLeaf(entry *chainEntry) {
	entry.isKnown = false
	if entry.previous == none {
		*c.firstChildOf(entry.parent) = entry.next
	} else {
		c.entries[entry.previous].next = entry.next
	}
	if entry.next != none {
		c.entries[entry.next].previous = entry.previous
	}
}
