package sweep

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Probe finds what stops a box that moves along one axis.
type Probe struct {
	low, high mgl32.Vec2
	axis      int
	slack     float32 // touching is not overlapping, even after rounding

	// Along the axis, coordinates are multiplied by sign, so that the box always moves towards more.
	sign, front, way float32

	// A box with no width may run along the seam between two solids, and overlap neither. So it looks
	// along both of its sides. For any other box, the two lanes are the same.
	lanes [2]lane
}

// A lane is a strip in the direction of travel.
type lane struct {
	from, to float32 // across
	face     float32 // the nearest that is ahead
	buried   bool    // it starts in a solid
}

func newProbe(low, high mgl32.Vec2, axis int, way float32) Probe {
	const leastSlack, slackPerUnit = 1e-3, 3e-7 // rounding grows with the coordinates
	p := Probe{low: low, high: high, axis: axis, sign: 1, front: high[axis], way: way}
	p.slack = leastSlack + slackPerUnit*max(mgl32.Abs(high[0]), mgl32.Abs(high[1]))
	if way < 0 {
		p.sign = -1
		p.front = -low[axis]
		p.way = -way
	}
	from := low[1-axis] + p.slack
	to := high[1-axis] - p.slack
	p.lanes = [2]lane{
		{from: from, to: max(from, to), face: math.MaxFloat32},
		{from: min(from, to), to: to, face: math.MaxFloat32},
	}
	return p
}

// margin is how far a point must be from a seam to be on one side of it.
func (p *Probe) margin() float32 { return 2 * p.slack }

// Area returns the corners of a box outside which nothing matters.
func (p *Probe) Area() (low, high mgl32.Vec2) {
	margin := mgl32.Vec2{p.margin(), p.margin()}
	low = p.low.Sub(margin)
	high = p.high.Add(margin)
	if p.sign > 0 {
		low[p.axis] = p.front - p.margin()
		high[p.axis] += p.way
	} else {
		high[p.axis] = -p.front + p.margin()
		low[p.axis] -= p.way
	}
	return low, high
}

// Meet takes account of a solid box.
func (p *Probe) Meet(low, high mgl32.Vec2) {
	near, far := low[p.axis], high[p.axis]
	if p.sign < 0 {
		near, far = -far, -near
	}
	start := p.front - p.slack
	across := 1 - p.axis
	for i := range p.lanes {
		l := &p.lanes[i]
		switch {
		case high[across] <= l.from || low[across] > l.to:
		case near >= start:
			l.face = min(l.face, near)
		case far >= start:
			l.buried = true
		}
	}
}

// outcome returns how far the box gets if it is stopped. It may have to look at the world again.
func (p *Probe) outcome(w World) (way float32, stopped bool) {
	end := p.front + p.way
	face := min(p.lanes[0].face, p.lanes[1].face)
	for i, l := range p.lanes {
		if l.buried && !p.lanes[1-i].buried { // it slides along a surface, whose seams are no obstacle
			face = p.lanes[1-i].face
			// Between two solids that touch by their corners, a point would not know which side it came from.
			isPoint := p.high[p.axis]-p.low[p.axis] < p.margin()
			if isPoint && face <= end+p.margin() && !p.isSolidBeyond(w, i, face) {
				face = max(face-p.margin(), p.front)
			}
		}
	}
	stopped = face < end || face == end && p.sign > 0 // a cell holds its low edge, and not its high one
	return p.sign * (face - p.front), stopped
}

// isSolidBeyond reports whether one of the lanes is solid just past a point.
func (p *Probe) isSolidBeyond(w World, lane int, at float32) bool {
	var shift mgl32.Vec2
	shift[p.axis] = p.sign * (at + p.margin() - p.front)
	return w.Look(newProbe(p.low.Add(shift), p.high.Add(shift), p.axis, p.sign*p.slack)).lanes[lane].buried
}
