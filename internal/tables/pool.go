package tables

import "slices"

// A Pool hands out slots, which are indices into the columns of a table, such as of sprites or nodes.
//
// A handle is a slot and its generation. So it survives the growth of the columns, and one that was
// removed cannot touch the slot's next owner.
type Pool struct {
	generations []uint32 // by slot; odd while it is in use
	free        []uint32 // the last is taken first

	// The slots that this tick has added, and those that it has teleported: neither is drawn on its way.
	Added, Teleported []uint32
}

// Take returns a slot to use. If it is new, each column needs one more value.
func (p *Pool) Take() (slot int, isNew bool) {
	isNew = len(p.free) == 0
	if isNew {
		slot = len(p.generations)
		p.generations = append(p.generations, 0)
	} else {
		last := len(p.free) - 1
		slot = int(p.free[last])
		p.free = p.free[:last]
	}
	p.generations[slot]++
	return slot, isNew
}

// Retire ends the use of a slot, and so its handles. It is not taken again until it is recycled.
func (p *Pool) Retire(slot int) { p.generations[slot]++ }

// Recycle lets a retired slot be taken again.
func (p *Pool) Recycle(slot int) { p.free = append(p.free, uint32(slot)) }

// RecycleAll lets all retired slots be taken again, the lowest first. What a tick adds then lies
// close together, and is one small upload.
func (p *Pool) RecycleAll() {
	p.free = p.free[:0]
	for slot := range slices.Backward(p.generations) {
		if !p.InUse(slot) {
			p.Recycle(slot)
		}
	}
}

// Len returns how many slots there are, in use or not.
func (p *Pool) Len() int { return len(p.generations) }

// InUse reports whether a slot has been taken and not retired.
func (p *Pool) InUse(slot int) bool { return p.generations[slot]%2 == 1 }

// Generation returns a number that changes whenever a slot is taken or retired.
func (p *Pool) Generation(slot int) uint32 { return p.generations[slot] }

// EndTick empties Added and Teleported.
func (p *Pool) EndTick() {
	p.Added = p.Added[:0]
	p.Teleported = p.Teleported[:0]
}
