package planar

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// rounding is how far a few steps of float32 arithmetic may leave a number from its true value, as a share of it.
const rounding = 0x1p-21

// A path is the points of a polygon or a stroke, without those that make no difference to it.
type path struct {
	points []Point
	filled bool
}

// set leaves out the points that are not finite, too.
func (p *path) set(points []mgl32.Vec2, filled bool) {
	p.points = p.points[:0]
	p.filled = filled
	for _, given := range points {
		point := widen(given)
		if isFinite(point.X) && isFinite(point.Y) {
			p.add(point)
		}
	}
}

func (p *path) add(point Point) {
	for count := len(p.points); count > 0; count-- {
		last := p.points[count-1]
		if isSame(last, point) {
			return
		}
		if count == 1 || !p.isNeedless(p.points[count-2], last, point) {
			break
		}
		p.points = p.points[:count-1]
	}
	p.points = append(p.points, point)
}

// comesRound reports whether it encloses something, and ends where it starts.
func (p *path) comesRound() bool {
	return len(p.points) > 3 && isSame(p.points[0], p.points[len(p.points)-1])
}

// close drops what is needless once the last point is joined to the first.
func (p *path) close() {
	kept := p.points
	for len(kept) > 2 {
		last := len(kept) - 1
		if isSame(kept[last], kept[0]) || p.isNeedless(kept[last-1], kept[last], kept[0]) {
			kept = kept[:last]
			continue
		}
		if !p.isNeedless(kept[last], kept[0], kept[1]) {
			break
		}
		kept = kept[1:]
	}
	p.points = append(p.points[:0], kept...)
}

// makeAnticlockwise goes by the greater part, if it crosses itself.
func (p *path) makeAnticlockwise() {
	if area, _ := measure(p.points); area < 0 {
		slices.Reverse(p.points)
	}
}

// isNeedless reports whether the way by b goes straight on, or is a spike that leaves nothing to fill.
func (p *path) isNeedless(a, b, c Point) bool {
	there := b.minus(a)
	onwards := c.minus(b)
	if there.dot(onwards) > 0 {
		return Turn(a, b, c) == 0
	}
	if !p.filled {
		return false
	}
	width := math.Abs(Turn(a, b, c)) / max(there.length(), onwards.length())
	return width <= rounding*max(a.reach(), b.reach(), c.reach())
}

func isSame(a, b Point) bool { return a.minus(b).reach() <= rounding*a.reach() }

// measure gives a polygon that runs clockwise an area below zero.
func measure(corners []Point) (area, perimeter float64) {
	for i, corner := range corners {
		next := corners[(i+1)%len(corners)]
		area += Turn(corners[0], corner, next) / 2
		perimeter += next.minus(corner).length()
	}
	return area, perimeter
}
