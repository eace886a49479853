package render

import (
	"slices"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
)

// maxGhosts is how many of the nearest have their depth drawn first. Each costs draw calls of its own.
const maxGhosts = 256

// A fadedFigure is the nodes in sight of one, which are drawn together.
type fadedFigure struct {
	nodes   []uint32
	largest uint32 // whose place in the order they take
}

// sortBlended orders the blended nodes: by their materials' Order, and then from back to front.
func (v *visibility) sortBlended(w *world, view *scene.View) {
	near := v.frustum.near
	near.offset = 0 // it is the same for all, and would only cost precision
	v.sorter.Sort(v.toBlend, func(slot uint32) float32 {
		s := &w.bounds.spheres[slot]
		return -near.distance(s.x, s.y, s.z)
	})
	if v.hasOrders {
		v.sorter.Sort(v.toBlend, func(slot uint32) float32 { return float32(w.groupOf[slot].recipe.order) })
	}
	v.divider.divideEachOrder(w, v.toBlend, &private.Of(view).Lens)
}

// batchBlended lists the sorted nodes, with a batch for each run of one group.
func (v *visibility) batchBlended(w *world) {
	if !v.hasConcave && w.fadedFigures == 0 {
		v.addBatches(w, v.toBlend, blendedStep)
		return
	}

	v.gatherFigures(w)
	ghosts := 0
	for at := range v.toBlend {
		if isGhost(w, v.drawnAt(w, at)) {
			ghosts++
		}
	}
	for at := range v.toBlend {
		nodes := v.drawnAt(w, at)
		step := blendedStep
		if isGhost(w, nodes) {
			if ghosts <= maxGhosts {
				v.addBatches(w, nodes, ghostDepthStep)
				step = ghostColorStep
			}
			ghosts--
		}
		v.addBatches(w, nodes, step)
	}
}

func (v *visibility) gatherFigures(w *world) {
	v.figures = slices.Grow(v.figures[:0], w.fadedFigures+1)[:w.fadedFigures+1]
	for i := range v.figures {
		v.figures[i].nodes = v.figures[i].nodes[:0]
	}
	for _, slot := range v.toBlend {
		f := v.figureOf(w, slot)
		if f == nil {
			continue
		}
		if len(f.nodes) == 0 || w.bounds.spheres[slot].radius > w.bounds.spheres[f.largest].radius {
			f.largest = slot
		}
		f.nodes = append(f.nodes, slot)
	}
}

// figureOf returns nil unless the node is faded along with its figure.
func (v *visibility) figureOf(w *world, slot uint32) *fadedFigure {
	if w.fadedFigures == 0 || !w.groupOf[slot].Faded || w.figureOf[slot] == 0 {
		return nil
	}
	return &v.figures[w.figureOf[slot]]
}

// drawnAt returns the nodes that take a place in the order: its own, all of its figure's, or none.
func (v *visibility) drawnAt(w *world, at int) []uint32 {
	switch f := v.figureOf(w, v.toBlend[at]); {
	case f == nil:
		return v.toBlend[at : at+1]
	case f.largest == v.toBlend[at]:
		return f.nodes
	}
	return nil
}

func isGhost(w *world, nodes []uint32) bool {
	if len(nodes) != 1 {
		return len(nodes) > 1
	}
	g := w.groupOf[nodes[0]]
	return g.Faded && g.recipe.hasSolid && g.recipe.form == concave
}

func (v *visibility) addBatches(w *world, nodes []uint32, step step) {
	for _, slot := range nodes {
		g := w.groupOf[slot]
		if step == ghostDepthStep && !g.recipe.hasSolid {
			continue
		}
		item := listItem{node: slot, material: g.materialNumber}
		if g.recipe.isPacked() {
			v.list[g.recipe.meshNumber] = item
			v.batches = append(v.batches, batch{group: g, step: step, first: g.recipe.meshNumber, count: 1})
			continue
		}
		last := len(v.batches) - 1
		if last < 0 || v.batches[last].group != g || v.batches[last].step != step {
			v.batches = append(v.batches, batch{group: g, step: step, first: len(v.list)})
			last++
		}
		v.batches[last].count++
		v.list = append(v.list, item)
	}
}
