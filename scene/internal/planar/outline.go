package planar

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// Distances too small to see, as shares of a shape's largest coordinate. Each is well above the one before.
const (
	exact    = 0x1p-51 // the difference of two multiples of it needs no rounding
	shake    = 0x1p-33 // how far a vertex is moved at random
	growth   = 0x1p-30 // how far an edge is moved out
	grain    = 0x1p-26 // what the results are rounded to, which undoes those
	shortest = 0x1p-24 // of the edges that have a direction
)

// An outline is closed loops of vertices, with the inside on their left. An edge has the number of its first vertex.
type outline struct {
	points []Point
	next   []int32
	starts []int32 // a vertex of each loop
	cuts   []cut   // that are not yet part of the loops
}

// A cut is a vertex that lies a share of the way along an edge.
type cut struct {
	vertex, edge int32
	share        float64
}

func (o *outline) reset() {
	o.points = o.points[:0]
	o.next = o.next[:0]
	o.starts = o.starts[:0]
	o.cuts = o.cuts[:0]
}

// closeLoop makes one of the points that were appended since the last.
func (o *outline) closeLoop() {
	start := len(o.next)
	for vertex := start + 1; vertex < len(o.points); vertex++ {
		o.next = append(o.next, int32(vertex))
	}
	o.next = append(o.next, int32(start))
	o.starts = append(o.starts, int32(start))
}

// loop returns the points of one, which lie together until there are cuts.
func (o *outline) loop(number int) []Point {
	if number+1 < len(o.starts) {
		return o.points[o.starts[number]:o.starts[number+1]]
	}
	return o.points[o.starts[number]:]
}

// from yields the vertices of a loop.
func (o *outline) from(start int32) func(yield func(int32) bool) {
	return func(yield func(int32) bool) {
		for vertex := start; yield(vertex) && o.next[vertex] != start; {
			vertex = o.next[vertex]
		}
	}
}

// furthest returns the vertex of a loop that lies furthest along x, for a side of 1, or against it, for -1.
func (o *outline) furthest(start int32, side float64) int32 {
	best := start
	for vertex := range o.from(start) {
		if side*o.points[vertex].X > side*o.points[best].X {
			best = vertex
		}
	}
	return best
}

func (o *outline) ends(edge int32) (from, to Point) { return o.points[edge], o.points[o.next[edge]] }

func (o *outline) boxOf(edge int) box { return boxAround(o.ends(int32(edge))) }

// addCut adds a vertex, which is in no loop until joinCuts.
func (o *outline) addCut(edge int32, share float64, at Point) {
	vertex := int32(len(o.points))
	o.points = append(o.points, at)
	o.next = append(o.next, none)
	o.cuts = append(o.cuts, cut{vertex: vertex, edge: edge, share: share})
}

func (o *outline) joinCuts() {
	slices.SortFunc(o.cuts, func(a, b cut) int { return cmp.Compare(b.share, a.share) })
	for _, c := range o.cuts {
		o.next[c.vertex] = o.next[c.edge]
		o.next[c.edge] = c.vertex
	}
	o.cuts = o.cuts[:0]
}

// loosen spares later steps every special case. It grows the shape, so that parts which only touch overlap.
// And it shakes each vertex, so that none lies on an edge and no three edges meet.
func (o *outline) loosen(scale float64) {
	for number := range o.starts {
		loop := o.loop(number)
		closing := loop[0].minus(loop[len(loop)-1]).unit()
		arriving := closing
		for i, point := range loop {
			leaving := closing
			if i+1 < len(loop) {
				leaving = loop[i+1].minus(point).unit()
			}
			outwards := arriving.plus(leaving).right().times(growth * scale)
			loop[i] = point.plus(outwards)
			arriving = leaving
		}
	}

	var random rand.PCG // the same every time
	nudge := func() float64 { return float64(int64(random.Uint64())) / (1 << 63) * shake * scale }
	for i, point := range o.points {
		o.points[i] = point.plus(Point{X: nudge(), Y: nudge()})
	}
}

// round moves each vertex onto a grid, whose step is the next power of two.
func (o *outline) round(step float64) {
	_, exponent := math.Frexp(step)
	step = math.Ldexp(1, exponent)
	for i, point := range o.points {
		o.points[i] = Point{X: math.Floor(point.X/step+0.5) * step, Y: math.Floor(point.Y/step+0.5) * step}
	}
}
