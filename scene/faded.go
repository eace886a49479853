package scene

// NumberFadedFigures gives each faded figure a number from 1, and writes that at the slots of its nodes.
// The other slots get zero. It returns the highest number.
func (b *backstage) NumberFadedFigures(bySlot []int32) (highest int32) {
	all := &b.scene.nodes
	clear(bySlot)
	for slot := range all.states {
		isPiece := bySlot[slot] != 0
		if isPiece || !all.states[slot].hasPieces || !all.data.Parts.Values[slot].Faded || !all.pool.InUse(slot) {
			continue
		}
		highest++
		for piece := range all.handle(int32(slot)).withPieces {
			bySlot[piece.slot] = highest
		}
	}
	return highest
}
