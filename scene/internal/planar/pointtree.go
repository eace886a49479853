package planar

import (
	"cmp"
	"slices"
)

// stepsPerPoint bounds the searching in a tree. Only a polygon that crosses itself all over needs as much.
const stepsPerPoint = 2000

// A pointTree tells whether a triangle holds any of a polygon's corners, without trying them all.
//
// It is a k-d tree in one slice: the middle of a stretch is its root, and the two halves are its branches.
type pointTree struct {
	nodes     []treeNode
	stepsLeft int
}

type treeNode struct {
	Point
	here, within int32 // how many corners remain at the point, and in all of the node's stretch
	splitsY      bool
	low, high    Point // the box around its stretch
}

func byX(a, b Point) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) }
func byY(a, b Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

func nodesByX(a, b treeNode) int { return byX(a.Point, b.Point) }
func nodesByY(a, b treeNode) int { return byY(a.Point, b.Point) }

func (t *pointTree) set(points []Point) {
	t.nodes = t.nodes[:0]
	for _, p := range points {
		t.nodes = append(t.nodes, treeNode{Point: p})
	}
	slices.SortFunc(t.nodes, nodesByX)
	t.nodes = slices.Compact(t.nodes)
	arrange(t.nodes)
	for _, p := range points {
		t.count(p, 1)
	}
	t.stepsLeft = stepsPerPoint * len(points)
}

// arrange splits a stretch across its longer side.
func arrange(nodes []treeNode) {
	if len(nodes) == 0 {
		return
	}
	low, high := nodes[0].Point, nodes[0].Point
	for _, n := range nodes {
		low = Point{X: min(low.X, n.X), Y: min(low.Y, n.Y)}
		high = Point{X: max(high.X, n.X), Y: max(high.Y, n.Y)}
	}
	splitsY := high.Y-low.Y > high.X-low.X
	if splitsY {
		slices.SortFunc(nodes, nodesByY)
	} else {
		slices.SortFunc(nodes, nodesByX)
	}
	middle := len(nodes) / 2
	nodes[middle] = treeNode{Point: nodes[middle].Point, splitsY: splitsY, low: low, high: high}
	arrange(nodes[:middle])
	arrange(nodes[middle+1:])
}

func (t *pointTree) remove(p Point) { t.count(p, -1) }

// count changes how many corners there are at one of the tree's points.
func (t *pointTree) count(p Point, change int32) {
	for nodes := t.nodes; ; {
		middle := len(nodes) / 2
		root := &nodes[middle]
		root.within += change
		order := byX
		if root.splitsY {
			order = byY
		}
		switch order(p, root.Point) {
		case 0:
			root.here += change
			return
		case -1:
			nodes = nodes[:middle]
		default:
			nodes = nodes[middle+1:]
		}
	}
}

func (t *pointTree) isExhausted() bool { return t.stepsLeft < 0 }

// anyWithin is [triangle.holds] for all the corners that remain. Once exhausted, it finds none.
func (t *pointTree) anyWithin(area triangle, s standard) bool {
	return t.search(t.nodes, &area, s)
}

func (t *pointTree) search(nodes []treeNode, area *triangle, s standard) bool {
	if len(nodes) == 0 || t.isExhausted() {
		return false
	}
	t.stepsLeft--
	middle := len(nodes) / 2
	root := &nodes[middle]
	if root.within == 0 || root.isApartFrom(area) {
		return false
	}
	if root.here > 0 && area.holds(root.Point, s) {
		return true
	}
	return t.search(nodes[:middle], area, s) || t.search(nodes[middle+1:], area, s)
}

// isApartFrom reports whether a side of the node's box, or of the triangle, runs between the two.
func (n *treeNode) isApartFrom(t *triangle) bool {
	apartInX := max(t.a.X, t.b.X, t.c.X) < n.low.X || min(t.a.X, t.b.X, t.c.X) > n.high.X
	apartInY := max(t.a.Y, t.b.Y, t.c.Y) < n.low.Y || min(t.a.Y, t.b.Y, t.c.Y) > n.high.Y
	return apartInX || apartInY || n.isRightOf(t.a, t.b) || n.isRightOf(t.b, t.c) || n.isRightOf(t.c, t.a)
}

// isRightOf reports whether all of the node's box is to the right of a line.
func (n *treeNode) isRightOf(from, to Point) bool {
	leftmost := n.low
	if to.Y < from.Y {
		leftmost.X = n.high.X
	}
	if to.X > from.X {
		leftmost.Y = n.high.Y
	}
	return Turn(from, to, leftmost) < 0
}
