package planar

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Region is a box, the ellipse within that, or a mesh, in its place.
type Region struct {
	Low, High mgl32.Vec2 // of the box, in its own space
	Round     bool
	Mesh      *Mesh      // nil for the others
	Matrix    mgl32.Mat3 // from that space to the one that regions share
}

// A placed is a region, made ready for tests. The own space of an ellipse is where it is the circle of radius 1.
type placed struct {
	own             box
	round           bool
	mesh            *Mesh
	outward, inward affine // from its own space, and back
}

func (r *Region) place() placed {
	m := &r.Matrix
	p := placed{own: box{low: widen(r.Low), high: widen(r.High)}, round: r.Round, mesh: r.Mesh}
	p.outward = affine{x: widen(m.Col(0).Vec2()), y: widen(m.Col(1).Vec2()), origin: widen(m.Col(2).Vec2())}
	if r.Round {
		radii := p.own.high.minus(p.own.low).times(0.5)
		middle := p.outward.of(p.own.low.plus(radii))
		p.outward = affine{x: p.outward.x.times(radii.X), y: p.outward.y.times(radii.Y), origin: middle}
		p.own = box{low: Point{X: -1, Y: -1}, high: Point{X: 1, Y: 1}}
	}
	p.inward = p.outward.inverse()
	return p
}

// Contains reports whether a point lies in the region. Of two boxes that meet there, it lies in the later.
func (r *Region) Contains(point mgl32.Vec2) bool {
	p := r.place()
	at := p.outward.undo(widen(point))
	switch {
	case p.round:
		return at.dot(at) < 1
	case p.mesh == nil:
		return p.own.low.X <= at.X && at.X < p.own.high.X && p.own.low.Y <= at.Y && at.Y < p.own.high.Y
	}
	near := p.mesh.core.search(box{low: at, high: at})
	for near.next() {
		corners := p.mesh.corners(int(near.item))
		if surrounds(corners[:3], at) || surrounds(corners[1:], at) {
			return true
		}
	}
	return false
}

// Overlaps reports whether two regions do, by more than their matrices' rounding.
func (r *Region) Overlaps(other *Region) bool {
	a := r.place()
	b := other.place()
	aroundA := a.outward.around(a.own)
	aroundB := b.outward.around(b.own)
	if !aroundA.touches(&aroundB) || a.isNothing() || b.isNothing() {
		return false
	}
	slack := rounding / 2 * max(aroundA.reach(), aroundB.reach())
	switch {
	case a.round && b.round:
		return ellipsesOverlap(&a.outward, &b.outward, slack)
	case a.round:
		return b.anyPieceOverlaps(&a, aroundA, slack)
	}
	return a.anyPieceOverlaps(&b, aroundB, slack)
}

// isNothing reports whether it has been flattened. A box that has still counts, as a line.
func (p *placed) isNothing() bool {
	return (p.round || p.mesh != nil) && !isFinite(p.inward.x.reach()+p.inward.y.reach())
}

func (p *placed) anyPieceOverlaps(other *placed, aroundOther box, slack float64) bool {
	return p.anyPiece(aroundOther, func(one piece) bool {
		if other.round {
			return one.overlapsEllipse(other, slack)
		}
		return other.anyPiece(boxAround(one.all()...), func(another piece) bool {
			return !one.hasSideApartFrom(&another, slack) && !another.hasSideApartFrom(&one, slack)
		})
	})
}

// anyPiece tests the box, or the triangles of the mesh that are near an area.
func (p *placed) anyPiece(area box, test func(piece) bool) bool {
	if p.mesh == nil {
		corners := p.own.corners()
		return test(p.outward.piece(corners[:]))
	}
	near := p.mesh.core.search(p.inward.around(area))
	for near.next() {
		corners := p.mesh.corners(int(near.item))
		for _, t := range [...][]Point{corners[:3], corners[1:]} {
			if Turn(t[0], t[1], t[2]) != 0 && test(p.outward.piece(t)) {
				return true
			}
		}
	}
	return false
}

// An affine is a transform: where it takes the two axes, and the origin.
type affine struct{ x, y, origin Point }

func (a *affine) of(p Point) Point { return a.x.times(p.X).plus(a.y.times(p.Y)).plus(a.origin) }

// undo is the reverse of [affine.of]. It divides last, so that it is exact where that can be.
func (a *affine) undo(p Point) Point {
	way := p.minus(a.origin)
	return Point{X: way.cross(a.y) / a.x.cross(a.y), Y: a.x.cross(way) / a.x.cross(a.y)}
}

func (a *affine) inverse() affine {
	k := 1 / a.x.cross(a.y)
	x := Point{X: a.y.Y, Y: -a.x.Y}.times(k)
	y := Point{X: -a.y.X, Y: a.x.X}.times(k)
	return affine{x: x, y: y, origin: x.times(-a.origin.X).minus(y.times(a.origin.Y))}
}

// around returns the box that holds another, once that is transformed.
func (a *affine) around(b box) box {
	half := b.high.minus(b.low).times(0.5)
	middle := a.of(b.low.plus(half))
	reach := Point{
		X: math.Abs(a.x.X*half.X) + math.Abs(a.y.X*half.Y),
		Y: math.Abs(a.x.Y*half.X) + math.Abs(a.y.Y*half.Y),
	}
	return box{low: middle.minus(reach), high: middle.plus(reach)}
}

func (a *affine) piece(corners []Point) piece {
	p := piece{count: len(corners)}
	for i, corner := range corners {
		p.corners[i] = a.of(corner)
	}
	return p
}
