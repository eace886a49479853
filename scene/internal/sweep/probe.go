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

// outcome returns how far the box gets if it is stopped.
func (p *Probe) outcome() (way float32, stopped bool) {
	free, other := p.lanes[0], p.lanes[1]
	if free.buried {
		free, other = other, free
	}
	face := min(free.face, other.face)
	if other.buried && !free.buried { // it slides along a surface, whose seams are no obstacle
		face = free.face
		// Where two solids touch by their corners alone, a point would no longer know which side it came from.
		isPoint := p.high[p.axis]-p.low[p.axis] < p.margin()
		if isPoint && other.face != face {
			face = max(face-p.margin(), p.front)
		}
	}
	end := p.front + p.way
	// A cell holds its low edge and not its high one.
	stopped = face < end || face == end && p.sign > 0
	return p.sign * (face - p.front), stopped
}
