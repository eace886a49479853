package scene

// A node shows one mesh, and a model has many. So the node that carries a figure, and the node of a model
// that has several surfaces, each stand for other nodes: their pieces. What is set of the look of such a
// node is set of its pieces too.

// addPiece has a node stand for another.
func (n Node) addPiece(piece Node) {
	all := n.nodes
	if all.pieces == nil {
		all.pieces = map[int32][]Node{}
	}
	all.states[n.slot].hasPieces = true
	all.pieces[n.slot] = append(all.pieces[n.slot], piece)
}

// pieces yields those that are still there.
func (n Node) pieces(yield func(Node) bool) {
	if !n.nodes.states[n.slot].hasPieces {
		return
	}
	for _, piece := range n.nodes.pieces[n.slot] {
		if piece.Alive() && !yield(piece) {
			return
		}
	}
}

// withPieces yields the node, if it is still there, then its pieces and theirs.
func (n Node) withPieces(yield func(Node) bool) {
	if n.Alive() {
		n.visitWithPieces(yield)
	}
}

func (n Node) visitWithPieces(visit func(Node) bool) (goOn bool) {
	if !visit(n) {
		return false
	}
	for piece := range n.pieces {
		if !piece.visitWithPieces(visit) {
			return false
		}
	}
	return true
}
