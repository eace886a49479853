package scene

import "slices"

// A node shows one mesh, and a model has many. So the node that carries a figure, and the node of a model
// that has several surfaces, each stand for other nodes: their parts. What is set of the look of such a
// node is set of its parts too.

// addPart has a node stand for another.
func (n Node) addPart(part Node) {
	all := n.nodes
	if all.parts == nil {
		all.parts = map[int32][]Node{}
	}
	all.states[n.slot].hasParts = true
	all.parts[n.slot] = append(all.parts[n.slot], part)
}

// withParts yields the node, and then all that it stands for and that are still there.
func (n Node) withParts(yield func(Node) bool) { n.visitParts(yield) }

func (n Node) visitParts(visit func(Node) bool) (goOn bool) {
	slot := n.index()
	if !visit(n) {
		return false
	}
	if !n.nodes.states[slot].hasParts {
		return true
	}
	stops := func(part Node) bool { return part.Alive() && !part.visitParts(visit) }
	return !slices.ContainsFunc(n.nodes.parts[n.slot], stops)
}
