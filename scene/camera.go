package scene

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// What a camera's zero values stand for.
const (
	defaultFOV  = 50 * math.Pi / 180
	defaultNear = 0.1
	defaultFar  = 1000
)

// A Camera shows the nodes. It looks at its pivot from a distance, so the same few numbers serve a
// camera that orbits and, with no distance, one that stands at the pivot.
type Camera struct {
	Pivot    mgl32.Vec3
	Yaw      float32 // zero looks along -z, and more turns left
	Pitch    float32 // more looks up
	Distance float32

	FOV    float32 // from bottom to top; zero means 50°
	Height float32 // if not zero, the camera is orthographic and shows this much from bottom to top

	Near, Far float32 // zero means 0.1 and 1000

	// Parent carries the camera, unless it is the zero Node or has been removed.
	Parent Node

	// Follow, while it is alive, sets Pivot for each frame: to the node as it is drawn, moved by
	// Offset. Unlike Parent, it does not turn the camera.
	Follow Node
	Offset mgl32.Vec3
}

// LookAt puts the camera at eye, with its pivot at target.
func (c *Camera) LookAt(eye, target mgl32.Vec3) {
	way := target.Sub(eye)
	level := mgl32.Vec2{way[0], way[2]}.Len()
	c.Pivot = target
	c.Distance = way.Len()
	c.Yaw = atan2(0-way[0], 0-way[2]) // not -way, which would turn 0 into -0
	c.Pitch = atan2(way[1], level)
}

// Fit moves the camera along its line of sight until a box fills a view that is no taller than wide.
func (c *Camera) Fit(low, high mgl32.Vec3) {
	const nearInRadius, radiiToFar = 50, 200
	radius := cmp.Or(high.Sub(low).Len()/2, 1)
	sin, _ := sincos(c.fov() / 2)
	c.Pivot = low.Add(high).Mul(0.5)
	c.Distance = radius / sin
	c.Near = radius / nearInRadius
	c.Far = radius * radiiToFar
	if c.Height != 0 {
		c.Height = 2 * radius
	}
}

// Rotation returns the way that the camera faces: it looks along its own -z.
func (c *Camera) Rotation() mgl32.Quat {
	return mgl32.QuatRotate(c.Yaw, mgl32.Vec3{0, 1, 0}).Mul(mgl32.QuatRotate(c.Pitch, mgl32.Vec3{1, 0, 0}))
}

// Eye returns where the camera is, relative to any parent.
func (c *Camera) Eye() mgl32.Vec3 {
	return c.Pivot.Add(c.Rotation().Rotate(mgl32.Vec3{0, 0, c.Distance}))
}

func (c *Camera) fov() float32  { return cmp.Or(c.FOV, defaultFOV) }
func (c *Camera) near() float32 { return cmp.Or(c.Near, defaultNear) }
func (c *Camera) far() float32  { return cmp.Or(c.Far, defaultFar) }

// placement takes the camera's own space to the world. A parent's scale moves it, but does not
// stretch the picture.
func (c *Camera) placement(parent mgl32.Mat4) mgl32.Mat4 {
	m := parent.Mul4(mgl32.Translate3D(c.Eye().Elem())).Mul4(c.Rotation().Mat4())
	back := unit(m.Col(2).Vec3(), mgl32.Vec3{0, 0, 1})
	right := unit(m.Col(1).Vec3().Cross(back), mgl32.Vec3{1, 0, 0})
	return mgl32.Mat4FromCols(right.Vec4(0), back.Cross(right).Vec4(0), back.Vec4(0), m.Col(3))
}

func (c *Camera) projection(viewSize mgl32.Vec2) mgl32.Mat4 {
	aspect := viewSize[0] / viewSize[1]
	if c.Height == 0 {
		return mgl32.Perspective(c.fov(), aspect, c.near(), c.far())
	}
	half := c.Height / 2
	return mgl32.Ortho(-half*aspect, half*aspect, -half, half, c.near(), c.far())
}

// rewound is as for [Camera2D].
func (c *Camera) rewound(before, after *Camera, share float32) Camera {
	r := *c
	if !c.Follow.Alive() {
		r.Pivot = c.Pivot.Sub(after.Pivot.Sub(before.Pivot).Mul(share))
	}
	r.Yaw -= turn(before.Yaw, after.Yaw) * share
	r.Pitch -= (after.Pitch - before.Pitch) * share
	r.Distance -= (after.Distance - before.Distance) * share
	r.FOV = c.fov() - (after.fov()-before.fov())*share
	if before.Height != 0 && after.Height != 0 && c.Height != 0 {
		r.Height *= pow(before.Height/after.Height, share)
	}
	return r
}
