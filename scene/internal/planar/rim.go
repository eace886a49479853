package planar

import (
	"math"

	"github.com/takt-engine/takt/internal/tables"
)

// A rim is the smooth edge of a shape: its corners, and how each moves as the shape shrinks or grows.
type rim struct {
	corners  []corner
	ends     []int   // of each loop among them
	cornerOf []int32 // by vertex; those that all but coincide share one

	area, perimeter float64
}

type corner struct {
	at       Point
	leaving  Point   // the direction of the edge that starts here
	length   float64 // of that edge
	arriving Point
	inner    Point // against which the corner of the core moves
}

// set leaves out the vertices that are in no loop.
func (r *rim) set(o *outline, scale float64) {
	*r = rim{corners: r.corners[:0], ends: r.ends[:0], cornerOf: zeroed(r.cornerOf, len(o.points))}
	for _, start := range o.starts {
		first := len(r.corners)
		r.addLoop(o, start, shortest*scale)
		r.measureLoop(r.corners[first:])
		r.ends = append(r.ends, len(r.corners))
	}
}

func (r *rim) addLoop(o *outline, start int32, tooShort float64) {
	isShort := func(a, b Point) bool { return a.minus(b).reach() < tooShort }
	for edge := range o.from(start) {
		if !isShort(o.ends(edge)) {
			start = o.next[edge] // so that no corner is both first and last
			break
		}
	}
	for vertex := range o.from(start) {
		at := o.points[vertex]
		if vertex == start || !isShort(r.corners[len(r.corners)-1].at, at) {
			r.corners = append(r.corners, corner{at: at})
		}
		r.cornerOf[vertex] = int32(len(r.corners) - 1)
	}
}

func (r *rim) measureLoop(loop []corner) {
	for i := range loop {
		from := &loop[i]
		to := &loop[(i+1)%len(loop)]
		way := to.at.minus(from.at)
		from.length = way.length()
		from.leaving = way.unit()
		to.arriving = from.leaving
		r.area += Turn(loop[0].at, from.at, to.at) / 2
		r.perimeter += from.length
	}
}

// halfWidth returns how far the shape could shrink before it had no area. That is exact for a disc and a long strip.
func (r *rim) halfWidth() float64 {
	area := math.Abs(r.area)
	return 2 * area / (r.perimeter + math.Sqrt(max(r.perimeter*r.perimeter-4*math.Pi*area, 0)))
}

// loops yields the corners of each.
func (r *rim) loops(yield func([]corner) bool) {
	first := 0
	for _, end := range r.ends {
		if !yield(r.corners[first:end]) {
			return
		}
		first = end
	}
}

// aim works out how the corners of the core move, for a shape that shrinks by no more than halfWidth.
func (r *rim) aim(halfWidth float64) {
	for loop := range r.loops {
		before := &loop[len(loop)-1]
		for i := range loop {
			c := &loop[i]
			limit := float64(miterLimit)
			if c.isConvex() { // it may go as far as its edges do
				limit = max(limit, min(before.length, c.length)/halfWidth)
			}
			c.inner = c.miter(limit)
			before = c
		}
		makeWay(loop, halfWidth, 1)
		makeWay(loop, halfWidth, -1)
	}
}

// makeWay slides the points that follow a sharp corner along their edge, or with a direction of -1 those that
// come before it. The corner would otherwise overtake the nearest, and fold the facets between them.
func makeWay(loop []corner, halfWidth float64, direction int) {
	const straight = 0.98 // the cosine of a turn that is no corner to speak of

	count := len(loop)
	sign := float64(direction)
	for i := range loop {
		sharp := &loop[i]
		if sharp.arriving.dot(sharp.leaving) > straight || !sharp.isConvex() {
			continue
		}
		push := math.Abs(sharp.inner.dot(sharp.leaving))
		for from := i; ; {
			to := (from + direction + count) % count
			c := &loop[to]
			push -= c.at.minus(loop[from].at).length() / halfWidth
			if push <= 0 || c.arriving.dot(c.leaving) <= straight {
				break
			}
			c.inner = c.inner.minus(c.arriving.plus(c.leaving).times(sign * push / 2))
			from = to
		}
	}
}

// unfold holds back the corners of facets that would fold over, as they do in a part that is thinner than a pixel.
// It takes a pixel to be one unit, unless that is so much of the shape that it is likely to be enlarged.
func (r *rim) unfold(quads []quad, halfWidth float64) {
	const maxRounds = 8

	shrunk := min(0.5, halfWidth/4)
	folded := true
	for round := 0; folded && round < maxRounds; round++ {
		folded = false
		for _, q := range quads {
			var at [4]Point
			for i, vertex := range q {
				c := r.cornerAt(vertex)
				at[i] = c.at.minus(c.inner.times(shrunk))
			}
			if min(Turn(at[0], at[1], at[2]), Turn(at[2], at[1], at[3])) < -shrunk*shrunk/4 {
				r.holdBack(q)
				folded = true
			}
		}
	}
}

func (r *rim) holdBack(q quad) {
	for i, vertex := range q {
		if i == 0 || vertex != q[i-1] {
			c := r.cornerAt(vertex)
			c.inner = c.inner.times(0.7)
		}
	}
}

func (r *rim) cornerAt(vertex int32) *corner { return &r.corners[r.cornerOf[vertex]] }

func (c *corner) isConvex() bool { return c.arriving.cross(c.leaving) >= 0 }

// miter returns how the corner moves if both its edges move out by one, cut to a length.
func (c *corner) miter(limit float64) Point {
	sum := c.arriving.plus(c.leaving)
	if length := sum.length(); length*limit > 2 {
		return sum.right().times(2 / (length * length))
	}
	tip := c.arriving.minus(c.leaving).unit().times(limit)
	if c.isConvex() {
		return tip
	}
	return tip.times(-1)
}

// outside returns the clear corners at the end of the arriving edge, and at the start of the leaving one.
// Only for a spike are they two, which cuts it off.
func (c *corner) outside() (arriving, leaving tables.Corner) {
	const sharp = -0.1 // the cosine of a turn of just over a right angle

	arriving = tables.Corner{Position: c.at.narrow(), Outward: c.miter(miterLimit).narrow(), Outside: true}
	leaving = arriving
	if c.isConvex() && c.arriving.dot(c.leaving) < sharp {
		arriving.Outward = c.arriving.right().plus(c.arriving.times(0.5)).narrow()
		leaving.Outward = c.leaving.right().minus(c.leaving.times(0.5)).narrow()
	}
	return arriving, leaving
}

func (c *corner) inside() tables.Corner {
	return tables.Corner{Position: c.at.narrow(), Outward: c.inner.narrow()}
}

// appendFacets appends one along each edge, and one across each spike.
func (r *rim) appendFacets(facets []tables.Facet) []tables.Facet {
	for loop := range r.loops {
		last := &loop[len(loop)-1]
		innerBefore := last.inside()
		_, outerBefore := last.outside()
		for i := range loop {
			inner := loop[i].inside()
			arriving, leaving := loop[i].outside()
			facets = append(facets, tables.Facet{innerBefore, outerBefore, inner, arriving})
			if arriving != leaving {
				facets = append(facets, tables.Facet{inner, arriving, leaving, leaving})
			}
			innerBefore = inner
			outerBefore = leaving
		}
	}
	return facets
}
