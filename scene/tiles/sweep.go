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
	pieces := min(math.Ceil(float64(max(mgl32.Abs(step[0])/m.cell[0], mgl32.Abs(step[1])/m.cell[1]))), float64(m.size.X+m.size.Y+1))
	for piece := 1.0; piece <= pieces; piece++ {
		for axis := range 2 {
			if !blocked[axis] {
				goal := step[axis] * float32(piece/pieces)
				way, stopped := m.slide(low.Add(moved), high.Add(moved), axis, goal-moved[axis])
				if blocked[axis] = stopped; stopped {
					goal = moved[axis] + way
				}
				moved[axis] = goal
			}
		}
	}
	return moved, blocked
}

// slide moves a box along one axis, up to the first line of cells that holds a solid tile.
func (m *Map) slide(low, high mgl32.Vec2, axis int, way float32) (float32, bool) {
	// Touching is not overlapping, even after rounding, which grows with the coordinates.
	slack := 1e-3 + 3e-7*max(mgl32.Abs(high[0]), mgl32.Abs(high[1]))
	across, lines := 1-axis, [2]int{m.size.X, m.size.Y}
	first, last := max(m.line(across, low[across]+slack), 0), min(m.line(across, high[across]-slack), lines[across]-1)
	if way > 0 {
		for line := max(m.line(axis, high[axis]-slack)+1, 0); line <= min(m.line(axis, high[axis]+way), lines[axis]-1); line++ {
			if m.blocks(axis, line, first, last) {
				return float32(line)*m.cell[axis] - high[axis], true
			}
		}
	} else if way < 0 {
		for line := min(m.line(axis, low[axis]+slack)-1, lines[axis]-1); line >= max(m.line(axis, low[axis]+way), 0); line-- {
			if m.blocks(axis, line, first, last) {
				return float32(line+1)*m.cell[axis] - low[axis], true
			}
		}
	}
	return way, false
}

func (m *Map) blocks(axis, line, first, last int) bool {
	for across := first; across <= last; across++ {
		tile := m.At([2]image.Point{{line, across}, {across, line}}[axis])
		if m.Solid == nil && tile != Empty || m.Solid != nil && m.Solid(tile) {
			return true
		}
	}
	return false
}
