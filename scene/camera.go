package scene

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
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
	c.Pivot, c.Distance = target, way.Len()
	c.Yaw, c.Pitch = atan2(0-way[0], 0-way[2]), atan2(way[1], mgl32.Vec2{way[0], way[2]}.Len())
}

// Fit moves the camera along its line of sight until a box fills a view that is no taller than wide.
func (c *Camera) Fit(low, high mgl32.Vec3) {
	radius := cmp.Or(high.Sub(low).Len()/2, 1)
	sin, _ := sincos(c.fov() / 2)
	c.Pivot, c.Distance, c.Near, c.Far = low.Add(high).Mul(0.5), radius/sin, radius/50, radius*200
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

func (c *Camera) fov() float32 { return cmp.Or(c.FOV, 50*math.Pi/180) }

// placement takes the camera's own space to the world. A parent's scale moves it, but does not
// stretch the picture.
func (c *Camera) placement(parent mgl32.Mat4) mgl32.Mat4 {
	m := parent.Mul4(mgl32.Translate3D(c.Eye().Elem())).Mul4(c.Rotation().Mat4())
	back := unit(m.Col(2).Vec3(), mgl32.Vec3{0, 0, 1})
	right := unit(m.Col(1).Vec3().Cross(back), mgl32.Vec3{1, 0, 0})
	return mgl32.Mat4FromCols(right.Vec4(0), back.Cross(right).Vec4(0), back.Vec4(0), m.Col(3))
}

func (c *Camera) projection(view mgl32.Vec2) mgl32.Mat4 {
	aspect, near, far := view[0]/view[1], cmp.Or(c.Near, 0.1), cmp.Or(c.Far, 1000)
	if half := c.Height / 2; half != 0 {
		return mgl32.Ortho(-half*aspect, half*aspect, -half, half, near, far)
	}
	return mgl32.Perspective(c.fov(), aspect, near, far)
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

func (s *Scene) cameraPlacement() mgl32.Mat4 {
	if parent := s.Camera.Parent; parent.Alive() {
		return s.Camera.placement(parent.World())
	}
	return s.Camera.placement(mgl32.Ident4())
}

// Project returns where a point of the 3D world is on the Screen layer, unless it is behind the camera.
func (s *Scene) Project(point mgl32.Vec3) (at mgl32.Vec2, inFront bool) {
	return project(s.Camera.projection(s.View()).Mul4(s.cameraPlacement().Inv()), s.View(), point)
}

func project(toClip mgl32.Mat4, view mgl32.Vec2, point mgl32.Vec3) (at mgl32.Vec2, inFront bool) {
	clip := toClip.Mul4x1(point.Vec4(1))
	if clip[2] < -clip[3] {
		return mgl32.Vec2{}, false
	}
	return mgl32.Vec2{(1 + clip[0]/clip[3]) * view[0] / 2, (1 - clip[1]/clip[3]) * view[1] / 2}, true
}

// Ray returns the line of sight through a point of the Screen layer. Its direction has length 1.
func (s *Scene) Ray(point mgl32.Vec2) (origin, direction mgl32.Vec3) {
	view, placement := s.View(), s.cameraPlacement()
	projection := s.Camera.projection(view)
	x, y := (2*point[0]/view[0]-1)/projection[0], (1-2*point[1]/view[1])/projection[5]
	from, along := mgl32.Vec4{0, 0, 0, 1}, mgl32.Vec4{x, y, -1, 0}
	if s.Camera.Height != 0 {
		from, along = mgl32.Vec4{x, y, 0, 1}, mgl32.Vec4{0, 0, -1, 0}
	}
	return placement.Mul4x1(from).Vec3(), placement.Mul4x1(along).Vec3().Normalize()
}

// unit returns v with length 1, or the fallback if it has no direction.
func unit(v, fallback mgl32.Vec3) mgl32.Vec3 {
	if length := v.Len(); length > 1e-20 {
		return v.Mul(1 / length)
	}
	return fallback
}
