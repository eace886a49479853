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
)

// An Interpolation is what lies between a channel's keys.
type Interpolation uint8

// The interpolations.
const (
	Straight Interpolation = iota // along an arc, for a rotation
	Step
	Cubic // each key is three values: the slope in, the value and the slope out
)

// A Channel drives one property of one node.
type Channel struct {
	Node          int // in the model's nodes
	Property      Property
	Interpolation Interpolation
	Times         []float32    // rising, and at least one
	Values        []mgl32.Vec4 // x, y, z and, for a rotation, w
}

func (c *Channel) key(i int) mgl32.Vec4 {
	if c.Interpolation == Cubic {
		return c.Values[3*i+1]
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
	a, b, t := c.key(next-1), c.key(next), (time-c.Times[next-1])/span
	if c.Interpolation == Cubic {
		out, in, u := c.Values[3*next-1], c.Values[3*next], 1-t
		return a.Mul(u * u * (1 + 2*t)).Add(out.Mul(span * t * u * u)).Add(b.Mul(t * t * (1 + 2*u))).Sub(in.Mul(span * t * t * u))
	}
	from, to := 1-t, t
	if c.Property == Rotation {
		cos := a.Dot(b)
		if abs(cos) < 0.999 { // closer keys than this lie on a line, to a thousandth of a degree
			angle := atan2(sqrt(1-cos*cos), abs(cos))
			from, _ = sincos(from * angle)
			to, _ = sincos(to * angle)
		}
		if cos < 0 {
			to = -to
		}
	}
	return mgl32.Vec4{a[0]*from + b[0]*to, a[1]*from + b[1]*to, a[2]*from + b[2]*to, a[3]*from + b[3]*to}
}

// pose sets the poses, by node, to the clip's at that time.
func (c *Clip) pose(poses []Pose, time float32) {
	for i := range c.Channels {
		channel := &c.Channels[i]
		switch pose, v := &poses[channel.Node], channel.sample(time); channel.Property {
		case Translation:
			pose.Position = v.Vec3()
		case Scale:
			pose.Scale = v.Vec3()
		case Rotation:
			scale := 1 / sqrt(v[0]*v[0]+v[1]*v[1]+v[2]*v[2]+v[3]*v[3]+1e-30)
			pose.Rotation = mgl32.Quat{W: v[3] * scale, V: mgl32.Vec3{v[0] * scale, v[1] * scale, v[2] * scale}}
		}
	}
}

// jumps reports whether the channel's value is cut, not moved, from one time to the next.
func (c *Channel) jumps(from, to float32, wrapped bool) bool {
	if c.Interpolation == Step {
		return c.sample(from) != c.sample(to)
	}
	if !wrapped {
		return false
	}
	first, last := c.key(0), c.key(len(c.Times)-1)
	return first.Sub(last).Len() > 1e-3 && (c.Property != Rotation || first.Add(last).Len() > 1e-3)
}
