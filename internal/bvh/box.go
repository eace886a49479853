package bvh

import "math"

// A Box lies along the axes. Its faces are part of it.
type Box struct{ Low, High [3]float32 }

// Empty returns the box that holds nothing.
func Empty() Box {
	const most = math.MaxFloat32
	return Box{Low: [3]float32{most, most, most}, High: [3]float32{-most, -most, -most}}
}

// Include grows b until it holds another.
func (b *Box) Include(other *Box) {
	b.Low[0] = min(b.Low[0], other.Low[0])
	b.Low[1] = min(b.Low[1], other.Low[1])
	b.Low[2] = min(b.Low[2], other.Low[2])
	b.High[0] = max(b.High[0], other.High[0])
	b.High[1] = max(b.High[1], other.High[1])
	b.High[2] = max(b.High[2], other.High[2])
}

func (b *Box) holds(other *Box) bool {
	return b.Low[0] <= other.Low[0] && b.Low[1] <= other.Low[1] && b.Low[2] <= other.Low[2] &&
		b.High[0] >= other.High[0] && b.High[1] >= other.High[1] && b.High[2] >= other.High[2]
}

// girth returns the sum of its three sides. That is not finite unless the box is.
func (b *Box) girth() float32 {
	return (b.High[0] - b.Low[0]) + (b.High[1] - b.Low[1]) + (b.High[2] - b.Low[2])
}

// middle returns where its centre is along an axis.
func (b *Box) middle(axis int) float32 { return b.Low[axis]/2 + b.High[axis]/2 }

// A Ray is the points origin + t × direction, for t from Near to Far.
type Ray struct {
	Near, Far float64

	origin  [3]float64
	inverse [3]float64 // of the direction
}

// NewRay returns a ray, whose direction may have any length.
func NewRay(origin, direction [3]float64, near, far float64) Ray {
	inverse := [3]float64{1 / direction[0], 1 / direction[1], 1 / direction[2]}
	return Ray{Near: near, Far: far, origin: origin, inverse: inverse}
}

// Enters returns the least t at which the ray is in a box, if there is one. However numbers are
// rounded, it enters a box no later than any that this one holds.
func (r *Ray) Enters(b *Box) (t float64, ok bool) {
	enter, leave := r.clip(0, b, r.Near, r.Far)
	enter, leave = r.clip(1, b, enter, leave)
	enter, leave = r.clip(2, b, enter, leave)
	return enter, enter <= leave
}

// clip narrows a stretch of the ray to the slab between two faces of a box. A ray that lies in a
// face gives NaN, for which neither comparison holds: so it counts as inside.
func (r *Ray) clip(axis int, b *Box, enter, leave float64) (float64, float64) {
	first, last := b.Low[axis], b.High[axis]
	inverse := r.inverse[axis]
	if inverse < 0 {
		first, last = last, first
	}
	if t := (float64(first) - r.origin[axis]) * inverse; t > enter {
		enter = t
	}
	if t := (float64(last) - r.origin[axis]) * inverse; t < leave {
		leave = t
	}
	return enter, leave
}
