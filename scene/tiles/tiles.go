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
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/scene"
)

// A Tile is one of a map's images, counted from 1, or [Empty].
type Tile uint16

// Empty is where a map has no tile.
const Empty Tile = 0

// A Map is a grid of tiles, with its top left corner at (0, 0) of its layer.
type Map struct {
	// Solid says which tiles stop a sweep. Nil means all but Empty.
	Solid func(Tile) bool

	size    image.Point
	cell    mgl32.Vec2
	tiles   []Tile
	content digest.Digest // of the tiles that are not empty, in any order
	images  []*scene.Image
	changes int // how many there have been
}

// New returns an empty map that fills a layer of its own. Its cells have the first image's size.
func New(layer *scene.Layer, images []*scene.Image, columns, rows int) *Map {
	if len(images) == 0 || columns < 0 || rows < 0 {
		panic("tiles: a map needs at least one image, and a size that is not negative")
	}
	m := &Map{
		size:   image.Pt(columns, rows),
		cell:   images[0].Size(),
		tiles:  make([]Tile, columns*rows),
		images: images,
	}
	layer.Filler = filler{tiles: m}
	return m
}

// FromText returns a map with a cell for each character of text. Those not in legend are Empty.
func FromText(layer *scene.Layer, images []*scene.Image, text string, legend map[rune]Tile) *Map {
	var size image.Point
	for cell := range Characters(text) {
		size = image.Pt(max(size.X, cell.X+1), cell.Y+1)
	}
	m := New(layer, images, size.X, size.Y)
	for cell, char := range Characters(text) {
		m.Set(cell, legend[char])
	}
	return m
}

// Characters yields each character of a level's text with its cell, to place what is not a tile.
// A byte order mark and empty lines at the start are skipped, and so are carriage returns.
func Characters(text string) iter.Seq2[image.Point, rune] {
	return func(yield func(image.Point, rune) bool) {
		var cell image.Point
		for _, char := range strings.TrimLeft(text, "\uFEFF\r\n") {
			switch char {
			case '\r':
			case '\n':
				cell = image.Pt(0, cell.Y+1)
			default:
				if !yield(cell, char) {
					return
				}
				cell.X++
			}
		}
	}
}

// Size returns the size of the whole map in pixels.
func (m *Map) Size() mgl32.Vec2 { return m.corner(m.size) }

// At returns a cell's tile, which is Empty outside the map.
func (m *Map) At(cell image.Point) Tile {
	if !cell.In(image.Rectangle{Max: m.size}) {
		return Empty
	}
	return m.tiles[cell.Y*m.size.X+cell.X]
}

// Set changes a cell. It panics outside the map, and for a tile that has no image.
func (m *Map) Set(cell image.Point, tile Tile) {
	if !cell.In(image.Rectangle{Max: m.size}) || int(tile) > len(m.images) {
		panic("tiles: Set needs a cell within the map, and a tile that has an image")
	}
	at := cell.Y*m.size.X + cell.X
	if m.tiles[at] == tile {
		return
	}
	m.content += digestTile(at, tile) - digestTile(at, m.tiles[at])
	m.tiles[at] = tile
	m.changes++
}

func digestTile(at int, tile Tile) digest.Digest {
	if tile == Empty {
		return 0
	}
	return digest.Digest(tile).Int(at)
}

// Cell returns the cell that holds a point.
func (m *Map) Cell(point mgl32.Vec2) image.Point {
	return image.Pt(m.line(0, point[0]), m.line(1, point[1]))
}

// Center returns the middle of a cell.
func (m *Map) Center(cell image.Point) mgl32.Vec2 { return m.corner(cell).Add(m.cell.Mul(0.5)) }

func (m *Map) corner(cell image.Point) mgl32.Vec2 {
	return mgl32.Vec2{float32(cell.X) * m.cell[0], float32(cell.Y) * m.cell[1]}
}

// line returns the column or row that holds a coordinate.
func (m *Map) line(axis int, at float32) int {
	const farthest = 1e9 // so that it fits an int
	line := math.Floor(float64(at) / float64(m.cell[axis]))
	return int(min(max(line, -farthest), farthest))
}
