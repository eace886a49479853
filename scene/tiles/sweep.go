package tiles

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Sweep moves the box from low to high by step, sliding along solid tiles, however long the step.
// It returns how far the box got, and whether it was stopped along x and along y.
// Tiles that the box starts in do not hold it.
func (m *Map) Sweep(low, high, step mgl32.Vec2) (moved mgl32.Vec2, blocked [2]bool) {
	// In pieces of under a cell, going along x and then y keeps close to the diagonal.
	cells := max(mgl32.Abs(step[0])/m.cell[0], mgl32.Abs(step[1])/m.cell[1])
	mostPieces := float64(m.size.X + m.size.Y + 1)
	pieces := min(math.Ceil(float64(cells)), mostPieces)
	for piece := 1.0; piece <= pieces; piece++ {
		for axis := range moved {
			if blocked[axis] {
				continue
			}
			goal := step[axis] * float32(piece/pieces)
			way, stopped := m.slide(low.Add(moved), high.Add(moved), axis, goal-moved[axis])
			if stopped {
				goal = moved[axis] + way
			}
			moved[axis] = goal
			blocked[axis] = stopped
		}
	}
	return moved, blocked
}

// slide moves a box along one axis, up to the first line of cells that holds a solid tile.
func (m *Map) slide(low, high mgl32.Vec2, axis int, way float32) (float32, bool) {
	// Touching is not overlapping, even after rounding, which grows with the coordinates.
	const leastSlack, slackPerUnit = 1e-3, 3e-7
	slack := leastSlack + slackPerUnit*max(mgl32.Abs(high[0]), mgl32.Abs(high[1]))
	across := 1 - axis
	lastLine := [2]int{m.size.X - 1, m.size.Y - 1}
	first := max(m.line(across, low[across]+slack), 0)
	last := min(m.line(across, high[across]-slack), lastLine[across])

	switch {
	case way > 0:
		from := max(m.line(axis, high[axis]-slack)+1, 0)
		to := min(m.line(axis, high[axis]+way), lastLine[axis])
		for line := from; line <= to; line++ {
			if m.blocks(axis, line, first, last) {
				return float32(line)*m.cell[axis] - high[axis], true
			}
		}
	case way < 0:
		from := min(m.line(axis, low[axis]+slack)-1, lastLine[axis])
		to := max(m.line(axis, low[axis]+way), 0)
		for line := from; line >= to; line-- {
			if m.blocks(axis, line, first, last) {
				return float32(line+1)*m.cell[axis] - low[axis], true
			}
		}
	}
	return way, false
}

// blocks reports whether a column, for axis 0, or a row has a solid tile between two cells.
func (m *Map) blocks(axis, line, first, last int) bool {
	for across := first; across <= last; across++ {
		cell := image.Pt(line, across)
		if axis == 1 {
			cell = image.Pt(across, line)
		}
		if m.isSolid(m.At(cell)) {
			return true
		}
	}
	return false
}

func (m *Map) isSolid(tile Tile) bool {
	if m.Solid == nil {
		return tile != Empty
	}
	return m.Solid(tile)
}
