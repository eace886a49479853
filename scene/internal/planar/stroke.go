package planar

import (
	"math"
	"slices"
)

// A Join is how a stroke turns a corner.
type Join uint8

// The joins.
const (
	MiterJoin Join = iota
	RoundJoin
	BevelJoin
)

// A Cap is how a stroke ends.
type Cap uint8

// The caps.
const (
	ButtCap Cap = iota
	RoundCap
	SquareCap
)

// miterLimit is how far a miter may reach from its corner, in half widths. A sharper one is bevelled.
const miterLimit = 4

// A Pen is how a stroke is drawn.
type Pen struct {
	HalfWidth float64
	Closed    bool
	Join      Join
	Cap       Cap
}

// A ladder is a stroke as its two sides, and the rungs between them that cut it into facets.
type ladder struct {
	pen         Pen
	left, right []Point
	rungs       []rung
	folds       bool // at some corner, two segments lie over one another
}

// A rung is a place in each side.
type rung struct{ left, right int32 }

// set needs three points for a pen that is closed.
func (l *ladder) set(points []Point, pen Pen) {
	*l = ladder{pen: pen, left: l.left[:0], right: l.right[:0], rungs: l.rungs[:0]}
	last := len(points) - 1
	if pen.Closed {
		for i, point := range points {
			l.addJoin(points[(i+last)%len(points)], point, points[(i+1)%len(points)])
		}
		l.rungs = append(l.rungs, l.rungs[0])
		return
	}

	setsOut := Point{X: 1} // a single point is just two caps
	arrives := setsOut
	if last > 0 {
		setsOut = points[1].minus(points[0]).unit()
		arrives = points[last].minus(points[last-1]).unit()
	}
	l.addCap(points[0], setsOut, -1)
	for i := 1; i < last; i++ {
		l.addJoin(points[i-1], points[i], points[i+1])
	}
	l.addCap(points[last], arrives, 1)
}

func (l *ladder) addRung(left, right Point) {
	l.left = appendIfNew(l.left, left)
	l.right = appendIfNew(l.right, right)
	l.rungs = append(l.rungs, rung{left: int32(len(l.left) - 1), right: int32(len(l.right) - 1)})
}

func appendIfNew(side []Point, point Point) []Point {
	if len(side) > 0 && side[len(side)-1] == point {
		return side
	}
	return append(side, point)
}

// addCap adds that of the start for an end of -1, and the other for 1.
func (l *ladder) addCap(at, direction Point, end float64) {
	across := direction.right().times(l.pen.HalfWidth)
	beyond := direction.times(end * l.pen.HalfWidth)
	if l.pen.Cap == SquareCap {
		at = at.plus(beyond)
	}
	if l.pen.Cap != RoundCap {
		l.addRung(at.minus(across), at.plus(across))
		return
	}
	steps := ArcSteps(l.pen.HalfWidth, math.Pi/2)
	for step := range steps + 1 {
		if end > 0 {
			step = steps - step
		}
		sin, cos := math.Sincos(math.Pi / 2 * float64(step) / float64(steps)) // from the tip
		middle := at.plus(beyond.times(cos))
		l.addRung(middle.minus(across.times(sin)), middle.plus(across.times(sin)))
	}
}

// A bend is a corner of a stroke.
type bend struct {
	at       Point
	from, to Point   // the ways from there to the outer sides of its two segments
	angle    float64 // to the left
}

func (l *ladder) addJoin(before, at, after Point) {
	arriving := at.minus(before)
	leaving := after.minus(at)
	angle := math.Atan2(arriving.cross(leaving), arriving.dot(leaving))
	toOuterSide := math.Copysign(l.pen.HalfWidth, angle)
	b := bend{
		at:    at,
		from:  arriving.unit().right().times(toOuterSide),
		to:    leaving.unit().right().times(toOuterSide),
		angle: angle,
	}

	// The inner sides meet so far along each segment, of which half belongs to this corner.
	inset := l.pen.HalfWidth * math.Abs(math.Tan(angle/2))
	if inset <= min(arriving.length(), leaving.length())/2 {
		l.addFan(&b, at.minus(b.miter()), false)
		return
	}
	l.folds = true
	l.addSpoke(&b, at.minus(b.from), b.from)
	l.addFan(&b, at, true)
	l.addSpoke(&b, at.minus(b.to), b.to)
}

// miter returns the way to where the outer sides meet.
func (b *bend) miter() Point { return b.from.plus(b.to).times(1 / (1 + math.Cos(b.angle))) }

// addFan adds the outside of a corner. A miter needs no points but its tip, unless the segments end square.
func (l *ladder) addFan(b *bend, hub Point, endSquare bool) {
	steps := ArcSteps(l.pen.HalfWidth, b.angle)
	isSlight := steps == 1 // all joins look alike
	isMitered := isSlight || l.pen.Join == MiterJoin && math.Cos(b.angle/2) >= 1.0/miterLimit
	if endSquare || !isMitered {
		l.addSpoke(b, hub, b.from)
	}
	if isMitered {
		l.addSpoke(b, hub, b.miter())
	} else if l.pen.Join == RoundJoin {
		for step := 1; step < steps; step++ {
			l.addSpoke(b, hub, b.from.turned(b.angle*float64(step)/float64(steps)))
		}
	}
	if endSquare || !isMitered {
		l.addSpoke(b, hub, b.to)
	}
}

// addSpoke adds a rung from a point on the inner side, to the one that lies that way from the corner.
func (l *ladder) addSpoke(b *bend, inner, way Point) {
	if math.Signbit(b.angle) {
		l.addRung(b.at.plus(way), inner)
	} else {
		l.addRung(inner, b.at.plus(way))
	}
}

// trace goes out along the right side, and back along the left.
func (l *ladder) trace(o *outline) {
	o.reset()
	o.points = append(o.points, l.right...)
	if l.pen.Closed {
		o.closeLoop()
	}
	o.points = append(o.points, l.left...)
	slices.Reverse(o.points[len(l.right):])
	o.closeLoop()
}

// appendQuads appends what lies between the rungs, as vertices of the outline that trace makes.
func (l *ladder) appendQuads(quads []quad) []quad {
	last := int32(len(l.right) + len(l.left) - 1)
	for i, to := range l.rungs[1:] {
		from := l.rungs[i]
		quads = append(quads, quad{last - from.left, from.right, last - to.left, to.right})
	}
	return quads
}
