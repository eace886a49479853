package planar

import "math"

// This file tells whether two convex shapes overlap by more than some slack.

// A piece is a triangle or a parallelogram, with its corners in order either way round.
type piece struct {
	corners [4]Point
	count   int
}

func (p *piece) all() []Point { return p.corners[:p.count] }

// hasSideApartFrom reports whether a line along one of its sides runs between it and another.
// Two convex shapes overlap unless one of them has such a side.
func (p *piece) hasSideApartFrom(other *piece, slack float64) bool {
	from := p.corners[p.count-1]
	for _, to := range p.all() {
		across := to.minus(from).right().unit()
		low, high := p.span(across)
		otherLow, otherHigh := other.span(across)
		if from != to && min(high-otherLow, otherHigh-low) <= slack {
			return true
		}
		from = to
	}
	return false
}

// span returns where it starts and ends along a direction.
func (p *piece) span(direction Point) (low, high float64) {
	low = p.corners[0].dot(direction)
	high = low
	for _, corner := range p.all()[1:] {
		low = min(low, corner.dot(direction))
		high = max(high, corner.dot(direction))
	}
	return low, high
}

// overlapsEllipse looks where that is the circle of radius 1.
func (p *piece) overlapsEllipse(ellipse *placed, slack float64) bool {
	seen := ellipse.inward.piece(p.all())
	radius := ellipse.outward.shrinkage(slack)
	from := seen.corners[seen.count-1]
	for _, to := range seen.all() {
		nearest := from
		if way := to.minus(from); from != to {
			nearest = from.towards(to, min(max(-from.dot(way)/way.dot(way), 0), 1))
		}
		if nearest.length() < radius {
			return true
		}
		from = to
	}
	return surrounds(seen.all(), Point{})
}

// shrinkage returns the scale that takes about the slack off an ellipse, given as a transform of the unit circle.
func (a *affine) shrinkage(slack float64) float64 {
	return max(1-slack/min(a.x.length(), a.y.length()), 0.5)
}

// surrounds reports whether a point is in a convex polygon that has an area, or on its edge.
func surrounds(corners []Point, at Point) bool {
	var least, most float64
	from := corners[len(corners)-1]
	for _, to := range corners {
		least = min(least, Turn(from, to, at))
		most = max(most, Turn(from, to, at))
		from = to
	}
	return (least < 0) != (most > 0)
}

// ellipsesOverlap uses the contact function of Perram and Wertheim. It has one peak between 0 and 1, which
// is the square of how much both ellipses must be scaled to touch.
func ellipsesOverlap(a, b *affine, slack float64) bool {
	const narrowings = 40 // each by a third; the peak is flat, so its height is then exact

	way := b.origin.minus(a.origin)
	contact := func(share float64) float64 {
		xx := (1-share)*(a.x.X*a.x.X+a.y.X*a.y.X) + share*(b.x.X*b.x.X+b.y.X*b.y.X)
		xy := (1-share)*(a.x.X*a.x.Y+a.y.X*a.y.Y) + share*(b.x.X*b.x.Y+b.y.X*b.y.Y)
		yy := (1-share)*(a.x.Y*a.x.Y+a.y.Y*a.y.Y) + share*(b.x.Y*b.x.Y+b.y.Y*b.y.Y)
		return share * (1 - share) * (yy*way.X*way.X - 2*xy*way.X*way.Y + xx*way.Y*way.Y) / (xx*yy - xy*xy)
	}
	touching := math.Pow(max(a.shrinkage(slack), b.shrinkage(slack)), 2)
	if a.isCircle() && b.isCircle() {
		return contact(a.x.length()/(a.x.length()+b.x.length())) < touching
	}

	low, high := 0.0, 1.0
	for range narrowings {
		third := (high - low) / 3
		early := contact(low + third)
		late := contact(high - third)
		switch {
		case max(early, late) >= touching:
			return false
		case early < late:
			low += third
		default:
			high -= third
		}
	}
	return true
}

func (a *affine) isCircle() bool { return a.x == a.y.right() || a.y == a.x.right() }
