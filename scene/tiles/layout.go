package tiles

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene/internal/grid"
)

// A Layout is all of a map but what lies in its cells.
type Layout struct {
	Cells    image.Rectangle // which may be negative: up to 16,777,216 each way
	CellSize mgl32.Vec2
	// Kind describes a tile when it is first set. It returns nil for one that does not exist.
	Kind func(Tile) *Kind

	Endless          bool // a tile may be set outside Cells, which then grows
	RepeatX, RepeatY bool // the map is drawn again and again that way; only the first is solid
	// Tiles that overlap are drawn row by row from the top left, but for these.
	FromRight, FromBottom bool
}

// room returns the cells that can be set.
func (l *Layout) room() image.Rectangle {
	if l.Endless {
		return grid.Plane
	}
	return l.Cells
}

// Layout returns the map's layout as it is now.
func (m *Map) Layout() Layout { return m.layout }

// SetLayout changes the map's size or its art. Each cell keeps its tile, which is not drawn if it has no kind.
func (m *Map) SetLayout(layout Layout) {
	area := float64(layout.CellSize[0]) * float64(layout.CellSize[1])
	hasSize := layout.CellSize[0] > 0 && area > 0 && !math.IsInf(area, 0)
	if !hasSize || layout.Kind == nil || !layout.Cells.In(grid.Plane) {
		panic("tiles: a layout needs a CellSize above zero, a Kind, and Cells within 16,777,216 of (0, 0)")
	}
	m.layout = layout
	m.describeAll(&m.layout)
	m.changes++
}

// Size returns the size of the whole map in pixels.
func (m *Map) Size() mgl32.Vec2 { return m.corner(m.layout.Cells.Size()) }

// Cell returns the cell that holds a point. If that is not a number, the cell is outside any map.
func (m *Map) Cell(point mgl32.Vec2) image.Point {
	return image.Pt(m.line(0, point[0]), m.line(1, point[1]))
}

// Center returns the middle of a cell.
func (m *Map) Center(cell image.Point) mgl32.Vec2 {
	return m.corner(cell).Add(m.layout.CellSize.Mul(0.5))
}

func (m *Map) corner(cell image.Point) mgl32.Vec2 {
	size := m.layout.CellSize
	return mgl32.Vec2{float32(cell.X) * size[0], float32(cell.Y) * size[1]}
}

// line returns the column or row that holds a coordinate.
func (m *Map) line(axis int, at float32) int {
	const farthest = 1e9 // so that it fits an int
	line := math.Floor(float64(at) / float64(m.layout.CellSize[axis]))
	if math.IsNaN(line) {
		return -farthest
	}
	return int(min(max(line, -farthest), farthest))
}

// cellsNear returns the cells from which something can reach into an area.
func (m *Map) cellsNear(area Box, reach Box) image.Rectangle {
	if !(area.Low[0] <= area.High[0] && area.Low[1] <= area.High[1]) { // or one of them is not a number
		return image.Rectangle{}
	}
	first := m.Cell(area.Low.Sub(reach.High))
	last := m.Cell(area.High.Sub(reach.Low))
	return image.Rectangle{Min: first, Max: last.Add(image.Pt(1, 1))}
}
