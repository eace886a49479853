package render

import (
	"slices"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/radix"
	"github.com/takt-engine/takt/scene"
)

// A visibility is which nodes a view's camera, or its sun, has in its frustum. It is kept from frame to
// frame, so that nodes cost nothing here while neither they nor it move.
type visibility struct {
	// What it was worked out for.
	frustum    frustum
	revision   int // of the bounds
	regrouping int // of the world
	only, omit scene.Tags

	inside []bool   // by node
	list   []uint32 // the nodes to draw, batch by batch
	table  *gl.Table[uint32]
	sorter radix.Sorter

	batches       []batch
	opaqueBatches int // the first ones
	opaqueNodes   int // in those
}

// A batch is one draw call.
type batch struct {
	*group
	first, count int // in the list
}

func (v *visibility) opaque() []batch  { return v.batches[:v.opaqueBatches] }
func (v *visibility) blended() []batch { return v.batches[v.opaqueBatches:] }

// update lists the nodes to draw: opaque ones by group, then blended ones from back to front.
// With no view, it lists those that cast a shadow.
func (v *visibility) update(w *world, f frustum, view *scene.View) {
	moved, crossed := v.cull(&w.bounds, f)
	var only, omit scene.Tags
	if view != nil {
		only, omit = view.Only, view.Omit
	}
	regrouped := w.regrouping != v.regrouping || only != v.only || omit != v.omit
	needsSorting := moved && len(v.blended()) > 0
	if !crossed && !regrouped && !needsSorting {
		return
	}
	v.regrouping = w.regrouping
	v.only = only
	v.omit = omit

	v.planBatches(w, view)
	v.listNodes(w)
	v.sortBlended(w)
	if v.table == nil {
		v.table = gl.NewTable[uint32](gl.Uint1)
	}
	sendAll(v.table, v.list)
}

// cull reports whether the frustum or any node has moved, and whether a node has crossed into or out of it.
func (v *visibility) cull(b *bounds, f frustum) (moved, crossed bool) {
	v.inside = append(v.inside, make([]bool, len(b.spheres)-len(v.inside))...)
	missedNothing := f == v.frustum && v.revision == b.revision-1
	v.frustum = f
	v.revision = b.revision

	if missedNothing {
		for _, slot := range b.moved {
			if inside := f.touches(&b.spheres[slot]); inside != v.inside[slot] {
				v.inside[slot] = inside
				crossed = true
			}
		}
		return len(b.moved) > 0, crossed
	}
	for slot := range b.spheres {
		if inside := f.touches(&b.spheres[slot]); inside != v.inside[slot] {
			v.inside[slot] = inside
			crossed = true
		}
	}
	return true, crossed
}

// Where a group's next node goes, other than at a place in the list.
const (
	toTheEnd = -1 // to be sorted there
	nowhere  = -2
)

// planBatches gives each opaque group a batch, with room in the list for its nodes.
func (v *visibility) planBatches(w *world, view *scene.View) {
	for _, g := range w.groups {
		g.count = 0
	}
	for slot, inside := range v.inside {
		if inside {
			w.groupOf[slot].count++
		}
	}

	clear(v.batches)
	v.batches = slices.Grow(v.batches[:0], len(w.groups))
	v.opaqueNodes = 0
	for _, g := range w.groups {
		listed := g.recipe.casts
		if view != nil {
			listed = g.recipe.drawn && view.Shows(scene.Tags(g.Tags))
		}
		switch {
		case !listed || g.count == 0:
			g.next = nowhere
		case g.recipe.blended:
			g.next = toTheEnd
		default:
			g.next = v.opaqueNodes
			v.batches = append(v.batches, batch{group: g, first: g.next, count: g.count})
			v.opaqueNodes += g.count
		}
	}
	v.opaqueBatches = len(v.batches)
}

func (v *visibility) listNodes(w *world) {
	list := slices.Grow(v.list[:0], len(v.inside))[:v.opaqueNodes]
	for slot, inside := range v.inside {
		if !inside {
			continue
		}
		switch g := w.groupOf[slot]; {
		case g.next >= 0:
			list[g.next] = uint32(slot)
			g.next++
		case g.next == toTheEnd:
			list = append(list, uint32(slot))
		}
	}
	v.list = list
}

// sortBlended orders the end of the list, and makes a batch of each run of one group in it.
func (v *visibility) sortBlended(w *world) {
	near := v.frustum.near
	near.offset = 0 // it is the same for all, and would only cost precision
	v.sorter.Sort(v.list[v.opaqueNodes:], func(slot uint32) float32 {
		s := &w.bounds.spheres[slot]
		return -near.distance(s.x, s.y, s.z)
	})
	var last *group
	for at := v.opaqueNodes; at < len(v.list); at++ {
		if g := w.groupOf[v.list[at]]; g != last {
			v.batches = append(v.batches, batch{group: g, first: at})
			last = g
		}
		v.batches[len(v.batches)-1].count++
	}
}

func (v *visibility) delete() {
	if v.table != nil {
		v.table.Delete()
		*v = visibility{}
	}
}
