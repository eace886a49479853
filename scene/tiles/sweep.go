package tiles

import (
	"image"
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene/internal/grid"
	"github.com/takt-engine/takt/scene/internal/sweep"
)

// Sweep moves the box from low to high by step, sliding along solid tiles, however long the step.
// It returns how far the box got, and whether it was stopped along x and along y.
// Tiles that the box starts in do not hold it. It may be as thin as a line or a point.
//
// A box that is not finite stays where it is, and a step that is not a number counts as zero.
func (m *Map) Sweep(low, high, step mgl32.Vec2) (moved mgl32.Vec2, blocked [2]bool) {
	look := func(probe sweep.Probe) sweep.Probe {
		for solid := range m.Solids(probe.Area()) {
			probe.Meet(solid.Low, solid.High)
		}
		return probe
	}
	const mostPieces = 1 << 16 // however far apart the tiles of an endless map are
	size := m.layout.Cells.Size()
	world := sweep.World{Cell: m.layout.CellSize, MostPieces: min(size.X+size.Y+1, mostPieces), Look: look}
	return world.Sweep(low, high, step)
}

// Solids yields what is solid in the area from low to high, or touches it: whole cells, or the
// [Kind.Boxes] of their tiles.
func (m *Map) Solids(low, high mgl32.Vec2) iter.Seq[Box] {
	return func(yield func(Box) bool) { m.eachSolid(Box{Low: low, High: high}, yield) }
}

func (m *Map) eachSolid(area Box, yield func(Box) bool) {
	cells := m.cellsNear(area, m.solidReach).Intersect(m.layout.Cells)
	const fewCells = 1 << 10
	if int64(cells.Dx())*int64(cells.Dy()) > int64(m.cells.Room()+fewCells) && !m.isSolid(Empty) {
		for cell, index := range m.cells.All() { // the area is wide, and the map is mostly empty
			if cell.In(cells) && !m.solidsOf(cell, m.looks[index], area, yield) {
				return
			}
		}
		return
	}
	reader := grid.Reader{Grid: &m.cells}
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			cell := image.Pt(x, y)
			if !m.solidsOf(cell, m.looks[reader.At(cell)], area, yield) {
				return
			}
		}
	}
}

// solidsOf yields what one cell has in an area, and reports whether to go on.
func (m *Map) solidsOf(cell image.Point, here *look, area Box, yield func(Box) bool) bool {
	if !m.isSolid(here.tile) {
		return true
	}
	whole := Box{Low: m.corner(cell), High: m.corner(cell.Add(image.Pt(1, 1)))}
	if len(here.solids) == 0 {
		return !whole.Touches(area) || yield(whole)
	}
	for _, part := range here.solids {
		part = part.Moved(whole.Low)
		if part.Touches(area) && !yield(part) {
			return false
		}
	}
	return true
}

func (m *Map) isSolid(tile Tile) bool {
	if m.Solid == nil {
		return tile != Empty
	}
	return m.Solid(tile)
}
