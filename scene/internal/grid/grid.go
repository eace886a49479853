// Package grid holds a number for each cell of an endless plane, in memory that goes by how many are not zero.
package grid

import (
	"image"
	"iter"
)

// Side is that of a block: the square of cells that is allocated at once.
const Side = 1 << sideBits

// Farthest is how far a cell may be from (0, 0), each way.
const Farthest = 1 << 24

// Plane is all the cells that there can be.
var Plane = image.Rect(-Farthest, -Farthest, Farthest, Farthest)

const (
	sideBits = 4
	halfBits = 16
)

// A Grid is all zero until it is set. Its cells must lie in [Plane].
type Grid struct {
	blocks map[key]*block
	order  []*block // as they were made
	last   *block   // that was set
}

// A key is where a block is. Two halves of a word hash faster than an [image.Point].
type key struct{ x, y int32 }

// A block takes two bytes a cell, and two more once one of its numbers needs them.
type block struct {
	key  key
	low  *[Side * Side]uint16
	high *[Side * Side]uint16
}

func locate(cell image.Point) (at key, index int) {
	at = key{x: int32(cell.X >> sideBits), y: int32(cell.Y >> sideBits)}
	return at, cell.Y&(Side-1)*Side + cell.X&(Side-1)
}

func (g *Grid) find(at key) *block {
	if g.last != nil && g.last.key == at {
		return g.last
	}
	return g.blocks[at]
}

func (b *block) value(index int) uint32 {
	switch {
	case b == nil:
		return 0
	case b.high == nil:
		return uint32(b.low[index])
	}
	return uint32(b.high[index])<<halfBits | uint32(b.low[index])
}

// At returns a cell's number.
func (g *Grid) At(cell image.Point) uint32 {
	at, index := locate(cell)
	return g.find(at).value(index)
}

// Set changes a cell's number.
func (g *Grid) Set(cell image.Point, value uint32) {
	at, index := locate(cell)
	b := g.find(at)
	if b.value(index) == value {
		return
	}
	if b == nil {
		b = g.add(at)
	}
	g.last = b
	if b.high == nil && value>>halfBits != 0 {
		b.high = new([Side * Side]uint16)
	}
	b.low[index] = uint16(value)
	if b.high != nil {
		b.high[index] = uint16(value >> halfBits)
	}
}

func (g *Grid) add(at key) *block {
	if g.blocks == nil {
		g.blocks = map[key]*block{}
	}
	b := &block{key: at, low: new([Side * Side]uint16)}
	g.blocks[at] = b
	g.order = append(g.order, b)
	return b
}

// Room returns how many cells have memory, which is how many [Grid.All] goes through.
func (g *Grid) Room() int { return len(g.order) * Side * Side }

// All yields the cells that are not zero, block by block, in the same order in every run.
func (g *Grid) All() iter.Seq2[image.Point, uint32] {
	return func(yield func(image.Point, uint32) bool) {
		for _, b := range g.order {
			corner := image.Pt(int(b.key.x), int(b.key.y)).Mul(Side)
			for index := range Side * Side {
				value := b.value(index)
				if value != 0 && !yield(corner.Add(image.Pt(index%Side, index/Side)), value) {
					return
				}
			}
		}
	}
}

// A Reader is quicker than [Grid.At] for cells that follow their neighbours. It is stale once the grid is set.
type Reader struct {
	Grid *Grid

	key   key
	block *block
	found bool // those two have been looked up
}

// At returns a cell's number.
func (r *Reader) At(cell image.Point) uint32 {
	at, index := locate(cell)
	if at != r.key || !r.found {
		r.key = at
		r.block = r.Grid.blocks[at]
		r.found = true
	}
	return r.block.value(index)
}
