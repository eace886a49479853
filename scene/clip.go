package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// A Clip is one animation of a model.
type Clip struct {
	Name     string
	Duration float32 // in seconds
	Channels []Channel
}

// A Property is the part of a pose that a channel drives.
type Property uint8

// The properties.
const (
	Translation Property = iota
	Rotation
	Scale
	MorphWeight // of one morph of the node's surfaces, in x
)

// An Interpolation is what lies between a channel's keys.
type Interpolation uint8

// The interpolations.
const (
	Straight Interpolation = iota // along an arc, for a rotation
	Step
	Cubic // each key is three values: the slope in, the value and the slope out
)

// cubicValues is how many values a cubic key has.
const cubicValues = 3

// A Channel drives one property of one node.
type Channel struct {
	Node          int // in the model's nodes
	Property      Property
	Morph         int // which one, for a MorphWeight
	Interpolation Interpolation
	Times         []float32    // rising, and at least one
	Values        []mgl32.Vec4 // x, y, z and, for a rotation, w
}

func (c *Channel) key(i int) mgl32.Vec4 {
	if c.Interpolation == Cubic {
		return c.Values[cubicValues*i+1]
	}
	return c.Values[i]
}

func (c *Channel) sample(time float32) mgl32.Vec4 {
	next, exact := slices.BinarySearch(c.Times, time)
	if exact || next == 0 {
		return c.key(next)
	}
	if next == len(c.Times) || c.Interpolation == Step {
		return c.key(next - 1)
	}
	span := c.Times[next] - c.Times[next-1]
	share := (time - c.Times[next-1]) / span
	if c.Interpolation == Cubic {
		return c.curve(next-1, span, share)
	}

	a := c.key(next - 1)
	b := c.key(next)
	from, to := 1-share, share
	if c.Property == Rotation {
		from, to = arcWeights(a.Dot(b), share)
	}
	return mgl32.Vec4{a[0]*from + b[0]*to, a[1]*from + b[1]*to, a[2]*from + b[2]*to, a[3]*from + b[3]*to}
}

// curve is the Hermite spline from a key to the next, which is span seconds later.
func (c *Channel) curve(key int, span, t float32) mgl32.Vec4 {
	slopeOut := c.Values[cubicValues*key+2]
	slopeIn := c.Values[cubicValues*(key+1)]
	u := 1 - t
	sum := c.key(key).Mul(u * u * (1 + 2*t))
	sum = sum.Add(slopeOut.Mul(span * t * u * u))
	sum = sum.Add(c.key(key + 1).Mul(t * t * (1 + 2*u)))
	return sum.Sub(slopeIn.Mul(span * t * t * u))
}

// arcWeights returns how much of two rotations, with that cosine between them, lies on the shorter arc.
func arcWeights(cos, share float32) (from, to float32) {
	const straight = 0.999 // closer keys than this lie on a line, to a thousandth of a degree
	from, to = 1-share, share
	if abs(cos) < straight {
		angle := atan2(sqrt(1-cos*cos), abs(cos))
		from, _ = sincos(from * angle)
		to, _ = sincos(to * angle)
	}
	if cos < 0 {
		to = -to
	}
	return from, to
}

// jumps reports whether the channel's value is cut, not moved, from one time to the next.
func (c *Channel) jumps(from, to float32, wrapped bool) bool {
	if c.Interpolation == Step {
		return c.sample(from) != c.sample(to)
	}
	if !wrapped {
		return false
	}
	const smallestJump = 1e-3
	first := c.key(0)
	last := c.key(len(c.Times) - 1)
	sameRotation := c.Property == Rotation && first.Add(last).Len() <= smallestJump // a quaternion and its negative
	return first.Sub(last).Len() > smallestJump && !sameRotation
}
