// Package tiles is a grid of images that costs only what is visible, and a box that cannot pass
// through it.
//
//	level := tiles.FromText(s.AddLayer(-1), sheet.Sheet(16, 16), levelText, map[rune]tiles.Tile{'#': 1})
//	moved, blocked := level.Sweep(low, high, velocity.Mul(t.Dt))
//	hero.Move(moved)
//	if blocked[1] {
//		velocity[1] = 0
//	}
package tiles

import (
	"image"
	"iter"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/internal/grid"
)

// A Tile is one of a map's images or kinds, counted from 1, or [Empty].
type Tile uint32

// Empty is where a map has no tile.
const Empty Tile = 0

// A Flip is one of the eight ways in which a tile can lie. FlipDiagonal|FlipX is a quarter turn clockwise.
type Flip uint8

// The flips, which combine.
const (
	FlipDiagonal Flip = 1 << iota // swaps x and y, before the others apply
	FlipY                         // top to bottom
	FlipX                         // left to right

	allFlips = FlipDiagonal | FlipY | FlipX
)

// A Map is a grid of tiles. The top left corner of the cell (0, 0) is at (0, 0) of its layer.
type Map struct {
	// Solid says which tiles stop a sweep. Nil means all but Empty.
	Solid func(Tile) bool

	layout  Layout
	cells   grid.Grid     // of indices of looks
	content digest.Digest // of the tiles that are not empty, in any order
	changes int           // how many there have been
	palette
}

// New returns an empty map that fills a layer of its own. Its cells have the first image's size.
func New(layer *scene.Layer, images []*scene.Image, columns, rows int) *Map {
	if len(images) == 0 || columns < 0 || rows < 0 {
		panic("tiles: a map needs at least one image, and a size that is not negative")
	}
	cellSize := images[0].Size()
	kindOf := func(tile Tile) *Kind {
		if uint64(tile) > uint64(len(images)) {
			return nil
		}
		kind := &Kind{Image: images[tile-1]}
		kind.Offset[1] = kind.Image.Size()[1] - cellSize[1] // it hangs from the top of its cell
		return kind
	}
	m := FromLayout(layer, Layout{Cells: image.Rect(0, 0, columns, rows), CellSize: cellSize, Kind: kindOf})
	m.givenImages = images
	return m
}

// FromLayout returns an empty map that fills a layer of its own.
func FromLayout(layer *scene.Layer, layout Layout) *Map {
	m := &Map{palette: newPalette()}
	m.SetLayout(layout)
	layer.Filler = filler{tiles: m}
	return m
}

// At returns a cell's tile, which is Empty outside the map.
func (m *Map) At(cell image.Point) Tile { return m.lookAt(cell).tile }

// Set changes a cell, to a tile that is not flipped. It panics outside the map, and for a tile that has no image.
func (m *Map) Set(cell image.Point, tile Tile) { m.put(cell, laid{tile: tile}) }

// Flip returns how a cell's tile lies.
func (m *Map) Flip(cell image.Point) Flip { return m.lookAt(cell).flip }

// SetFlip mirrors or turns the tile that a cell has. It panics outside the map.
func (m *Map) SetFlip(cell image.Point, flip Flip) {
	m.put(cell, laid{tile: m.At(cell), flip: flip & allFlips})
}

// All yields the cells that are not empty, in an order that is the same in every run. They may be set on the way.
func (m *Map) All() iter.Seq2[image.Point, Tile] {
	return func(yield func(image.Point, Tile) bool) {
		for cell, index := range m.cells.All() {
			if cell.In(m.layout.Cells) && !yield(cell, m.looks[index].tile) {
				return
			}
		}
	}
}

func (m *Map) lookAt(cell image.Point) *look {
	if !cell.In(m.layout.Cells) {
		return m.looks[0]
	}
	return m.looks[m.cells.At(cell)]
}

func (m *Map) put(cell image.Point, what laid) {
	index, isKnown := m.indexOf(what, &m.layout)
	if !isKnown || !cell.In(m.layout.room()) {
		panic("tiles: Set needs a cell within the map, and a tile that has an image")
	}
	old := m.cells.At(cell)
	if old == index {
		return
	}
	if !cell.In(m.layout.Cells) {
		m.layout.Cells = m.layout.Cells.Union(image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))})
	}
	at := cell.Y*m.layout.room().Dx() + cell.X
	m.content += m.looks[index].digest(at) - m.looks[old].digest(at)
	m.cells.Set(cell, index)
	m.changes++
}
