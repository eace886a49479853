package bvh

import "math"

// A Box lies along the axes. A ray that runs in one of its faces may miss it, so leave a margin.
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

// IsFinite reports whether the box has no side that is NaN, or too long for a float32.
func (b *Box) IsFinite() bool { return b.girth()*0 == 0 }

// girth returns the sum of its three sides.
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
	r := Ray{Near: near, Far: far, origin: origin}
	for axis, step := range direction {
		r.inverse[axis] = min(max(1/step, -math.MaxFloat64), math.MaxFloat64) // infinity times zero is NaN
	}
	return r
}

// Enters returns the least t at which the ray is in a box, if there is one. However numbers are
// rounded, it enters a box no later than any that this one holds.
func (r *Ray) Enters(b *Box) (t float64, ok bool) {
	enterX, leaveX := r.slab(0, b)
	enterY, leaveY := r.slab(1, b)
	enterZ, leaveZ := r.slab(2, b)
	enter := -min(min(-enterX, -enterY), min(-enterZ, -r.Near)) // min is quicker than max
	leave := min(min(leaveX, leaveY), min(leaveZ, r.Far))
	return enter, enter <= leave
}

// slab returns the stretch of the ray that lies between two opposite faces of a box.
func (r *Ray) slab(axis int, b *Box) (enter, leave float64) {
	inverse := r.inverse[axis]
	low := (float64(b.Low[axis]) - r.origin[axis]) * inverse
	high := (float64(b.High[axis]) - r.origin[axis]) * inverse
	if inverse < 0 {
		return high, low
	}
	return low, high
}
