package planar

// An EarClipper cuts up a concave polygon. An ear is a corner whose triangle with its two neighbours lies
// within the polygon. Cutting one off leaves a smaller polygon, which has ears again.
type EarClipper struct {
	ring      []link
	remaining int
	waiting   []int32 // the corners that may have become ears
	points    pointTree
	cut       []int32
}

// A link is a corner in the ring of those that remain.
type link struct {
	Point
	previous, next int32 // none once it is cut off
	place          int   // its latest place among those waiting
}

// A standard is what counts as an ear. It is lowered when a polygon has none, as one that crosses itself may.
type standard int

const (
	spike     standard = iota // it has no area
	untouched                 // no other corner lies in its triangle or on its edge
	empty                     // none lies in it, or on the line of the cut
	convex
	anyCorner
)

// ClipAll appends the triangles of an anticlockwise polygon to cut. They are exact unless that took too long.
func (e *EarClipper) ClipAll(corners []Point, cut []int32) (triangles []int32, isExact bool) {
	const maxRounds = 8 // of one standard; it takes more than one only where a polygon touches itself

	count := int32(len(corners))
	e.ring = e.ring[:0]
	for i := range count {
		e.ring = append(e.ring, link{Point: corners[i], previous: (i + count - 1) % count, next: (i + 1) % count})
	}
	e.remaining = len(corners)
	e.points.set(corners)
	e.cut = cut

	for s := spike; e.remaining > 2; s++ {
		for range maxRounds {
			before := e.remaining
			e.clipRound(s)
			if e.remaining == before {
				break
			}
		}
	}
	return e.cut, !e.points.isExhausted()
}

// clipRound tries each corner, and again whenever it has lost a neighbour. Such a corner goes to the back
// of the queue, which keeps the triangles small.
func (e *EarClipper) clipRound(s standard) {
	e.waiting = e.waiting[:0]
	for i := range e.ring {
		if e.ring[i].next != none {
			e.enqueue(int32(i))
		}
	}
	for place := 0; place < len(e.waiting) && e.remaining > 2; place++ {
		i := e.waiting[place]
		if e.ring[i].place == place && e.isEar(i, s) {
			e.clip(i)
		}
	}
}

func (e *EarClipper) enqueue(i int32) {
	e.ring[i].place = len(e.waiting)
	e.waiting = append(e.waiting, i)
}

func (e *EarClipper) isEar(i int32, s standard) bool {
	t := e.triangleAt(i)
	switch {
	case s == anyCorner || t.isSpike():
		return true
	case s == spike || Turn(t.a, t.b, t.c) <= 0:
		return false
	}
	return s == convex || !e.points.anyWithin(t, s)
}

func (e *EarClipper) triangleAt(i int32) triangle {
	tip := &e.ring[i]
	return triangle{a: e.ring[tip.previous].Point, b: tip.Point, c: e.ring[tip.next].Point}
}

// clip cuts off an ear, and at once any spikes that this leaves. Those have no area, so left in place
// they would let an ear beside them lie outside the polygon.
func (e *EarClipper) clip(i int32) {
	for e.remaining > 2 {
		previous, next := e.ring[i].previous, e.ring[i].next
		e.cut = append(e.cut, previous, i, next)
		e.points.remove(e.ring[i].Point)
		e.ring[i] = link{previous: none, next: none, place: none}
		e.ring[previous].next = next
		e.ring[next].previous = previous
		e.remaining--
		e.enqueue(previous)
		e.enqueue(next)

		switch {
		case e.triangleAt(previous).isSpike():
			i = previous
		case e.triangleAt(next).isSpike():
			i = next
		default:
			return
		}
	}
}

// A triangle runs anticlockwise, unless it has no area.
type triangle struct{ a, b, c Point }

// isSpike reports whether the way by b goes straight back, or repeats a point.
func (t triangle) isSpike() bool {
	onwards := float64((t.b.X-t.a.X)*(t.c.X-t.b.X)) + float64((t.b.Y-t.a.Y)*(t.c.Y-t.b.Y))
	return Turn(t.a, t.b, t.c) == 0 && onwards <= 0
}

// holds reports whether a corner at p keeps the triangle from being an ear. Its own corners do not, though
// a polygon with a hole comes to some of them twice.
func (t triangle) holds(p Point, s standard) bool {
	fromSides := min(Turn(t.a, t.b, p), Turn(t.b, t.c, p))
	fromCut := Turn(t.c, t.a, p)
	if fromSides == 0 && s == untouched {
		return fromCut >= 0 && p != t.a && p != t.b && p != t.c
	}
	return fromSides > 0 && fromCut >= 0
}
