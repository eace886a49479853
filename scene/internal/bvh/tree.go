// Package bvh finds the boxes that a ray passes through, by bounding volume hierarchies: trees in which
// each branch has a box around all that is below it.
//
// Which boxes are found does not depend on the shape of a tree, but their order does.
package bvh

import "slices"

const (
	leafItems    = 6  // a branch with more is split
	sampledItems = 16 // at least that many are looked at, to choose where
)

// A Tree is a hierarchy over boxes that stay where they are. It is built by the rays that walk it: the
// first only looks at each box, and later ones split the branches that they reach. So no ray costs
// more than a few passes over the boxes, and what no ray comes near is never sorted.
//
// The zero value is empty.
type Tree struct {
	items    []item
	branches []branch // the root first; none until the second walk
	walked   bool
}

type item struct {
	box Box
	id  int32
}

type branch struct {
	box Box
	// A leaf has count items, from first on. A branch that has been split has a count of zero, and
	// its two halves at first and first+1.
	first, count int32
}

// A Visitor is told of a box that a ray enters, and when. It may lower the ray's Far, which spares it
// the boxes beyond.
type Visitor func(id int32, enter float64)

// Reset empties the tree, and makes room for that many boxes.
func (t *Tree) Reset(room int) {
	t.items = slices.Grow(t.items[:0], room)
	t.branches = t.branches[:0]
	t.walked = false
}

// Add returns a new box, which the caller must make a finite one. It comes between Reset and the first walk.
func (t *Tree) Add(id int32) *Box {
	t.items = append(t.items, item{})
	added := &t.items[len(t.items)-1]
	added.id = id
	return &added.box
}

// Walk visits the boxes that a ray enters, mostly the nearer ones first.
func (t *Tree) Walk(ray *Ray, visit Visitor) {
	if !t.walked || len(t.items) <= leafItems {
		t.walked = true
		scan(t.items, ray, visit)
		return
	}
	if len(t.branches) == 0 {
		t.branches = slices.Grow(t.branches, len(t.items)) // which is seldom outgrown
		t.branches = append(t.branches, branch{count: int32(len(t.items))})
	}
	t.descend(0, ray, visit)
}

func scan(items []item, ray *Ray, visit Visitor) {
	for i := range items {
		if enter, ok := ray.Enters(&items[i].box); ok {
			visit(items[i].id, enter)
		}
	}
}

func (t *Tree) descend(at int32, ray *Ray, visit Visitor) {
	if t.branches[at].count > leafItems {
		t.split(at)
	}
	first, count := t.branches[at].first, t.branches[at].count
	if count > 0 {
		scan(t.items[first:first+count], ray, visit)
		return
	}

	near, far := first, first+1
	enterNear, meetsNear := ray.Enters(&t.branches[near].box)
	enterFar, meetsFar := ray.Enters(&t.branches[far].box)
	if enterFar < enterNear {
		near, far = far, near
		meetsNear, meetsFar = meetsFar, meetsNear
		enterFar = enterNear
	}
	if meetsNear {
		t.descend(near, ray, visit)
	}
	if meetsFar && enterFar <= ray.Far {
		t.descend(far, ray, visit)
	}
}

// split makes two leaves of one.
func (t *Tree) split(at int32) {
	leaf := t.branches[at]
	items := t.items[leaf.first : leaf.first+leaf.count]
	below := partition(items)
	if below == 0 || below == leaf.count { // they have one centre, so any halves will do
		below = leaf.count / 2
	}
	t.branches[at].first = int32(len(t.branches))
	t.branches[at].count = 0
	t.branches = append(t.branches,
		branch{box: around(items[:below]), first: leaf.first, count: below},
		branch{box: around(items[below:]), first: leaf.first + below, count: leaf.count - below},
	)
}

// partition puts first the items whose centres are below a plane, and returns how many those are.
func partition(items []item) int32 {
	axis, plane := choosePlane(items)
	low, high := 0, len(items)-1
	for {
		for low <= high && items[low].box.middle(axis) < plane {
			low++
		}
		for low <= high && items[high].box.middle(axis) >= plane {
			high--
		}
		if low >= high {
			return int32(low)
		}
		items[low], items[high] = items[high], items[low]
		low++
		high--
	}
}

// choosePlane cuts a sample of the centres at their mean, across the axis along which they vary most.
func choosePlane(items []item) (axis int, plane float32) {
	var sums, squares [3]float64
	var count float64
	step := max(len(items)/sampledItems, 1)
	for start := 0; start < len(items); start += step {
		// An even stride might follow one column of a grid.
		const scatter = 2654435761
		at := min(start+int(uint32(start)*scatter>>8)%step, len(items)-1)
		for each := range sums {
			middle := float64(items[at].box.middle(each))
			sums[each] += middle
			squares[each] += middle * middle
		}
		count++
	}
	widest := -1.0
	for each, sum := range sums {
		if spread := squares[each] - sum*sum/count; spread > widest {
			widest = spread
			axis = each
		}
	}
	return axis, float32(sums[axis] / count)
}

// around returns the box that holds the items. It is written on scalars, which stay in registers.
func around(items []item) Box {
	first := &items[0].box
	lowX, lowY, lowZ := first.Low[0], first.Low[1], first.Low[2]
	highX, highY, highZ := -first.High[0], -first.High[1], -first.High[2] // negated: min is quicker than max
	for i := range items {
		b := &items[i].box
		lowX, lowY, lowZ = min(lowX, b.Low[0]), min(lowY, b.Low[1]), min(lowZ, b.Low[2])
		highX, highY, highZ = min(highX, -b.High[0]), min(highY, -b.High[1]), min(highZ, -b.High[2])
	}
	return Box{Low: [3]float32{lowX, lowY, lowZ}, High: [3]float32{-highX, -highY, -highZ}}
}
