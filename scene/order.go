package scene

import (
	"math/bits"

	"github.com/takt-engine/takt/internal/tables"
)

// This file keeps the order in which a layer's sprites are drawn.

// slotsPerRemoved is how rare removed sprites must be to stay in the order.
const slotsPerRemoved = 8

// remove merely marks a sprite, so that removal costs the same however many there are.
func (l *Layer) remove(slot int) {
	*l.data.Removed.Edit(slot / tables.RemovedPerWord) |= 1 << (slot % tables.RemovedPerWord)
	if blendOf(&l.data.Appearances.Values[slot]) == Erase {
		l.data.Erasers--
	}
	l.labelled.remove(slot)
	l.pool.Retire(slot)
	l.removed++
	if l.removed*slotsPerRemoved > l.pool.Len() {
		l.recycleRemoved()
	}
}

// recycleRemoved closes the gaps in the order.
func (l *Layer) recycleRemoved() {
	if l.removed == 0 {
		return
	}
	kept := l.added[:0]
	for _, slot := range l.added {
		if l.pool.InUse(int(slot)) {
			kept = append(kept, slot)
		}
	}
	l.added = kept

	marks := l.data.Removed.EditRange(0, len(l.data.Removed.Values))
	for word, set := range marks {
		for ; set != 0; set &= set - 1 { // each bit that is set, from the lowest
			slot := word*tables.RemovedPerWord + bits.TrailingZeros32(set)
			l.images.drop(l.data.Appearances.Values[slot].Image())
		}
	}
	clear(marks)
	l.pool.RecycleAll()
	l.removed = 0
	l.disordered = true
}

// dropUnusedImages forgets those that no sprite shows any more.
func (l *Layer) dropUnusedImages() {
	l.recycleRemoved()
	if l.images.idle > 0 {
		l.images.sweep()
	}
	for _, patch := range l.patches.apart {
		patch.layer.dropUnusedImages()
	}
}

// arrange brings the order of drawing up to date.
func (l *Layer) arrange() {
	order := &l.data.Order
	sorted := l.usesZ || l.SortByY
	hasNew := len(order.Values) != len(l.added)
	stale := l.disordered || l.SortByY != l.wasByY || sorted && hasNew
	if stale {
		order.Truncate(min(len(order.Values), len(l.added)))
		copy(order.EditRange(0, len(order.Values)), l.added)
	}
	for _, slot := range l.added[len(order.Values):] {
		order.Append(slot)
	}
	if stale && l.SortByY && len(l.carried.members) > 0 {
		l.sorter.Sort(order.Values, l.sortingY)
	} else if stale && l.SortByY {
		positions := l.data.Positions.Now.Values
		l.sorter.Sort(order.Values, func(slot uint32) float32 { return positions[slot][1] })
	}
	if stale && l.usesZ {
		shapes := l.data.Shapes.Now.Values
		l.sorter.Sort(order.Values, func(slot uint32) float32 { return shapes[slot].Z })
	}
	l.disordered = false
	l.wasByY = l.SortByY
}
