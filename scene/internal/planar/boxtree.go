package planar

import (
	"math"
	"math/bits"
	"slices"
)

// A box lies along the axes.
type box struct{ low, high Point }

var emptyBox = box{low: Point{X: math.Inf(1), Y: math.Inf(1)}, high: Point{X: math.Inf(-1), Y: math.Inf(-1)}}

func boxAround(points ...Point) box {
	b := emptyBox
	for _, p := range points {
		b = b.with(box{low: p, high: p})
	}
	return b
}

func (b box) with(other box) box {
	return box{
		low:  Point{X: min(b.low.X, other.low.X), Y: min(b.low.Y, other.low.Y)},
		high: Point{X: max(b.high.X, other.high.X), Y: max(b.high.Y, other.high.Y)},
	}
}

func (b *box) touches(other *box) bool {
	return b.low.X <= other.high.X && other.low.X <= b.high.X && b.low.Y <= other.high.Y && other.low.Y <= b.high.Y
}

func (b *box) corners() [4]Point {
	return [...]Point{b.low, {X: b.high.X, Y: b.low.Y}, b.high, {X: b.low.X, Y: b.high.Y}}
}

// reach returns the largest of its coordinates, without the sign.
func (b *box) reach() float64 { return max(b.low.reach(), b.high.reach()) }

// A boxTree finds the items of a list that are near a place. It sorts nothing, since neighbours along
// an outline lie together anyway.
//
// The root is at 1, the branches of each node are at twice its index and the next, and the later half is the items.
type boxTree []box

// set takes the box of each of so many items.
func (t *boxTree) set(count int, boxOf func(item int) box) {
	firstItem := 1 << bits.Len(uint(max(count-1, 0)))
	nodes := slices.Grow((*t)[:0], 2*firstItem)[:2*firstItem]
	for item := range firstItem {
		nodes[firstItem+item] = emptyBox
		if item < count {
			nodes[firstItem+item] = boxOf(item)
		}
	}
	for node := firstItem - 1; node > 0; node-- {
		nodes[node] = nodes[2*node].with(nodes[2*node+1])
	}
	*t = nodes
}

// A boxSearch goes through the items whose boxes touch an area.
type boxSearch struct {
	item  int32 // that was found last
	steps int   // so far

	tree boxTree
	area box
	node uint // to try next; zero at the end
}

func (t boxTree) search(area box) boxSearch { return boxSearch{tree: t, area: area, node: 1} }

// next finds another item, if there is one.
func (s *boxSearch) next() bool {
	firstItem := uint(len(s.tree) / 2)
	for s.node != 0 {
		s.steps++
		node := s.node
		touches := s.tree[node].touches(&s.area)
		if touches && node < firstItem {
			s.node = 2 * node
			continue
		}
		s.node = following(node)
		if touches {
			s.item = int32(node - firstItem)
			return true
		}
	}
	return false
}

// following returns the node that comes after all of one's branches, or else zero.
func following(node uint) uint {
	firstBranch := node >> bits.TrailingZeros(^node) // climbs while it is a second branch
	if firstBranch == 0 {
		return 0
	}
	return firstBranch + 1
}
