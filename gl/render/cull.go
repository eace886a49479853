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

	inside []bool // by node
	list   []listItem
	table  *gl.Table[listItem]

	batches       []batch
	opaqueBatches int // the first ones

	// The blended nodes, and what there is among them.
	toBlend               []uint32
	hasOrders, hasConcave bool

	// Scratch.
	sorter  radix.Sorter
	divider divider
	figures []fadedFigure // by their numbers
}

// A listItem is a node to draw, as vertex.glsl reads it. The node of a packed mesh is at that mesh's number
// in the list, and the others follow, batch by batch.
type listItem struct{ node, material uint32 }

// A batch is nodes of one group that are drawn together.
type batch struct {
	*group
	step         step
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
	mayHaveTilted := len(v.toBlend) > 0 && v.divider.divided && w.bounds.touched // which moves no sphere
	needsSorting := moved && len(v.toBlend) > 0 || mayHaveTilted
	if !crossed && !regrouped && !needsSorting {
		return
	}
	v.regrouping = w.regrouping
	v.only = only
	v.omit = omit

	v.planBatches(w, view)
	v.listNodes(w)
	if len(v.toBlend) > 0 {
		v.sortBlended(w, view)
		v.batchBlended(w)
	}
	if v.table == nil {
		v.table = gl.NewTable[listItem](gl.Uint2)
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

// nowhere is the place in the list of a group's next node, if none of them is drawn with the opaque ones.
const nowhere = -1

// planBatches gives each opaque group a batch, with room in the list for its nodes.
func (v *visibility) planBatches(w *world, view *scene.View) {
	length := 0
	for _, g := range w.groups {
		g.count = 0
		if g.recipe.isPacked() {
			length = max(length, g.recipe.meshNumber+1)
		}
	}
	for slot, inside := range v.inside {
		if inside {
			w.groupOf[slot].count++
		}
	}

	clear(v.batches)
	v.batches = slices.Grow(v.batches[:0], len(w.groups))
	v.hasOrders = false
	v.hasConcave = false
	for _, g := range w.groups {
		listed := g.count > 0 && g.recipe.casts
		if view != nil {
			listed = g.count > 0 && g.recipe.drawn && view.Shows(scene.Tags(g.Tags))
		}
		g.toBlend = listed && view != nil && g.recipe.blended
		if g.toBlend {
			v.hasOrders = v.hasOrders || g.recipe.order != 0
			v.hasConcave = v.hasConcave || g.recipe.form == concave
		}

		switch {
		case !listed || !g.recipe.opaque:
			g.next = nowhere
			continue
		case g.recipe.isPacked():
			g.next = g.recipe.meshNumber
		default:
			g.next = length
			length += g.count
		}
		v.batches = append(v.batches, batch{group: g, first: g.next, count: g.count})
	}
	v.opaqueBatches = len(v.batches)
	v.list = slices.Grow(v.list[:0], max(length, len(v.inside)))[:length]
}

func (v *visibility) listNodes(w *world) {
	list := v.list
	v.toBlend = v.toBlend[:0]
	for slot, inside := range v.inside {
		if !inside {
			continue
		}
		g := w.groupOf[slot]
		if g.next != nowhere {
			list[g.next] = listItem{node: uint32(slot), material: g.materialNumber}
			g.next++
		}
		if g.toBlend {
			v.toBlend = append(v.toBlend, uint32(slot))
		}
	}
}

func (v *visibility) delete() {
	if v.table != nil {
		v.table.Delete()
		*v = visibility{}
	}
}
