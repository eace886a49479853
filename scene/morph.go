package scene

import (
	"fmt"
	"slices"
)

// Morph returns the weight of one of the mesh's morphs, which starts as 0. It panics if there is no such morph.
func (n Node) Morph(index int) float32 {
	shown, ok := n.firstWithMorph(index)
	if !ok {
		panic(noSuchMorph(index))
	}
	return n.nodes.morphs.weight(shown.slot, index)
}

// SetMorph sets how much of a morph is applied, by its index in [Geometry.Morphs]: 0 is none and 1 is all.
// It glides between ticks as a pose does. It panics if there is no such morph.
func (n Node) SetMorph(index int, weight float32) Node {
	if _, ok := n.firstWithMorph(index); !ok {
		panic(noSuchMorph(index))
	}
	for shown := range n.withParts {
		if shown.hasMorph(index) {
			shown.setOwnMorph(index, weight)
		}
	}
	return n
}

func noSuchMorph(index int) string {
	return fmt.Sprintf("scene: the node has no morph %d: an index must be that of one of its mesh's Morphs", index)
}

func (n Node) hasMorph(index int) bool { return index >= 0 && index < n.Mesh().morphCount() }

// firstWithMorph returns the node itself, or else the first of its parts that has the morph.
func (n Node) firstWithMorph(index int) (Node, bool) {
	for shown := range n.withParts {
		if shown.hasMorph(index) {
			return shown, true
		}
	}
	return Node{}, false
}

func (n Node) setOwnMorph(index int, to float32) {
	n.changing(noAttributes)
	all := n.nodes
	w := all.editWeight(n.slot, index)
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
// drives the morph, the weight lasts only until a clip is played.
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
	for node := range f.withParts {
		for index := range node.Mesh().morphCount() {
			if !yield(node, index) {
				return
			}
		}
	}
}
