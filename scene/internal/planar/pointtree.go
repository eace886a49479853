package planar

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// stepsPerPoint bounds the searching in a tree. Only a polygon that crosses itself all over needs as much.
const stepsPerPoint = 2000

// A pointTree tells whether a triangle holds any of a polygon's corners, without trying them all.
//
// It is a k-d tree in one slice: the middle of a stretch is its root, and the two halves are its branches.
type pointTree struct {
	nodes     []treeNode
	sites     []Point // scratch: the points, each once
	stepsLeft int
}

type treeNode struct {
	Point
	here, within int32 // how many corners remain at the point, and in all of the node's stretch
	splitsY      bool
	box          // around its stretch
}

// isBefore orders points by x and then y, or the other way round.
func (a Point) isBefore(b Point, byY bool) bool {
	if byY {
		return a.Y < b.Y || a.Y == b.Y && a.X < b.X
	}
	return a.X < b.X || a.X == b.X && a.Y < b.Y
}

func (t *pointTree) set(points []Point) {
	t.sites = append(t.sites[:0], points...)
	slices.SortFunc(t.sites, func(a, b Point) int {
		if a.X == b.X {
			return cmp.Compare(a.Y, b.Y)
		}
		return cmp.Compare(a.X, b.X)
	})
	t.sites = slices.Compact(t.sites)
	t.nodes = zeroed(t.nodes, len(t.sites))
	arrange(t.nodes, t.sites)
	for _, p := range points {
		t.count(p, 1)
	}
	t.stepsLeft = stepsPerPoint * len(points)
}

// arrange makes a stretch of as many sites, which it splits across their longer side.
func arrange(nodes []treeNode, sites []Point) {
	if len(sites) == 0 {
		return
	}
	around := boxAround(sites...)
	size := around.high.minus(around.low)
	splitsY := size.Y > size.X
	middle := len(sites) / 2
	selectNth(sites, middle, splitsY)
	nodes[middle] = treeNode{Point: sites[middle], splitsY: splitsY, box: around}
	arrange(nodes[:middle], sites[:middle])
	arrange(nodes[middle+1:], sites[middle+1:])
}

// selectNth is quickselect. It puts one of some distinct points where a sort would, and the others on their side of it.
func selectNth(points []Point, nth int, byY bool) {
	var random rand.PCG // pivots that no regular shape can keep making bad ones
	for len(points) > 1 {
		last := len(points) - 1
		chosen, _ := bits.Mul64(random.Uint64(), uint64(len(points)))
		points[chosen], points[last] = points[last], points[chosen]
		pivot := points[last]

		before := 0
		for i, p := range points {
			if !pivot.isBefore(p, byY) { // which takes the pivot itself last
				points[i], points[before] = points[before], p
				before++
			}
		}
		place := before - 1
		switch {
		case nth == place:
			return
		case nth < place:
			points = points[:place]
		default:
			points = points[before:]
			nth -= before
		}
	}
}

func (t *pointTree) remove(p Point) { t.count(p, -1) }

// count changes how many corners there are at one of the tree's points.
func (t *pointTree) count(p Point, change int32) {
	for nodes := t.nodes; ; {
		middle := len(nodes) / 2
		root := &nodes[middle]
		root.within += change
		switch {
		case p == root.Point:
			root.here += change
			return
		case p.isBefore(root.Point, root.splitsY):
			nodes = nodes[:middle]
		default:
			nodes = nodes[middle+1:]
		}
	}
}

func (t *pointTree) isExhausted() bool { return t.stepsLeft < 0 }

// anyWithin is [triangle.holds] for all the corners that remain. Once exhausted, it finds none.
func (t *pointTree) anyWithin(area triangle, s standard) bool {
	return t.search(t.nodes, &probe{triangle: area, around: boxAround(area.a, area.b, area.c), standard: s})
}

// A probe is what one search looks for.
type probe struct {
	triangle
	around   box
	standard standard
}

func (t *pointTree) search(nodes []treeNode, p *probe) bool {
	if len(nodes) == 0 || t.isExhausted() {
		return false
	}
	t.stepsLeft--
	middle := len(nodes) / 2
	root := &nodes[middle]
	if root.within == 0 || !root.touches(&p.around) || root.isOutside(&p.triangle) {
		return false
	}
	if root.here > 0 && p.holds(root.Point, p.standard) {
		return true
	}
	return t.search(nodes[:middle], p) || t.search(nodes[middle+1:], p)
}

// isOutside reports whether a side of the triangle runs between it and the box.
func (b *box) isOutside(t *triangle) bool {
	return b.isRightOf(t.a, t.b) || b.isRightOf(t.b, t.c) || b.isRightOf(t.c, t.a)
}

// isRightOf reports whether all of the box is to the right of a line.
func (b *box) isRightOf(from, to Point) bool {
	leftmost := b.low
	if to.Y < from.Y {
		leftmost.X = b.high.X
	}
	if to.X > from.X {
		leftmost.Y = b.high.Y
	}
	return Turn(from, to, leftmost) < 0
}
