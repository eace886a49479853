package scene

import (
	"fmt"
	"iter"
	"slices"
)

// Morph returns the weight of one of the mesh's morphs, which starts as 0. It panics if there is no such morph.
func (n Node) Morph(index int) float32 {
	n.index() // it panics if the node has been removed
	weight, ok := n.firstWeight(index)
	if !ok {
		panic(noSuchMorph(index))
	}
	return weight
}

// SetMorph sets how much of a morph is applied, by its index in [Geometry.Morphs]: 0 is none and 1 is all.
// It glides between ticks as a pose does. It panics if there is no such morph.
func (n Node) SetMorph(index int, weight float32) Node {
	n.Morph(index) // it panics for a wrong index
	for shown := range n.withMorph(index) {
		shown.setOwnMorph(index, weight)
	}
	return n
}

func noSuchMorph(index int) string {
	return fmt.Sprintf("scene: the node has no morph %d: an index must be that of one of its mesh's Morphs", index)
}

// withMorph yields those of the node and its pieces that are still there, and have a morph of that index.
func (n Node) withMorph(index int) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if index < 0 {
			return
		}
		for shown := range n.withPieces {
			if index < shown.Mesh().morphCount() && !yield(shown) {
				return
			}
		}
	}
}

// firstWeight returns the weight of the first of those, if there are any.
func (n Node) firstWeight(index int) (weight float32, ok bool) {
	for shown := range n.withMorph(index) {
		return n.nodes.morphs.weight(shown.slot, index), true
	}
	return 0, false
}

func (n Node) setOwnMorph(index int, to float32) {
	n.changing(noAttributes)
	all := n.nodes
	w := n.editWeight(index)
	if !all.clock.ticking && to != w.now {
		w.before = to
	}
	w.now = to
	if all.audit == nil || all.audit.audit.open {
		w.audited = to
	}
}

// Morph returns the weight of the figure's first morph of that name, or 0 if it has none.
func (f *Figure) Morph(name string) float32 {
	for node, index := range f.morphs {
		if node.Mesh().geometry.Morphs[index].Name == name {
			return node.Morph(index)
		}
	}
	return 0
}

// SetMorph is [Node.SetMorph] for each of the figure's morphs of that name. If any clip of the model
// drives the morph, the weight is lost once a clip plays.
func (f *Figure) SetMorph(name string, weight float32) error {
	found := false
	for node, index := range f.morphs {
		if node.Mesh().geometry.Morphs[index].Name == name {
			node.setOwnMorph(index, weight)
			found = true
		}
	}
	if !found {
		return fmt.Errorf("the model has no morph %q: it has %q", name, f.morphNames())
	}
	return nil
}

// morphNames returns them in alphabetical order, each once.
func (f *Figure) morphNames() []string {
	var names []string
	for node, index := range f.morphs {
		names = append(names, node.Mesh().geometry.Morphs[index].Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// morphs yields each node of the figure with the index of each morph of its mesh.
func (f *Figure) morphs(yield func(node Node, index int) bool) {
	f.index() // it panics if the figure has been removed
	for node := range f.withPieces {
		for index := range node.Mesh().morphCount() {
			if !yield(node, index) {
				return
			}
		}
	}
}
