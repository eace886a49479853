package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// This file works out where a view's 3D camera is, for drawing and picking alike.

// A moment says which state of a scene is meant.
type moment bool

const (
	asTicked moment = false // as a game sees it
	asDrawn  moment = true  // between its last two ticks
)

// A lensSource is all that a lens is worked out from.
type lensSource struct {
	camera Camera
	parent mgl32.Mat4
	size   mgl32.Vec2
}

// eyeLens returns the view's camera, with no regard to any mirror.
func (v *View) eyeLens(when moment) tables.Lens {
	eyes := v.eyes()
	camera := eyes.Camera
	if when == asDrawn {
		camera = camera.rewound(&eyes.before.camera, &eyes.ticked.camera, eyes.host.clock.back)
	}
	source := lensSource{camera: camera, parent: mgl32.Ident4(), size: v.size()}
	if camera.Parent.Alive() {
		source.parent = camera.Parent.world(when)
	}
	if source != v.lensSource {
		v.lensSource = source
		v.lastLens = tables.Lens{
			Placement:  camera.placement(source.parent),
			Projection: camera.projection(source.size),
			Distance:   camera.Distance,
		}
	}
	return v.lastLens
}

// lens returns what the view is drawn through. It has none if it is a mirror that is seen from behind.
func (v *View) lens(when moment) (lens tables.Lens, ok bool) {
	eye := v.eyeLens(when)
	if !v.Mirror.Alive() {
		return eye, true
	}
	return mirrorLens(&eye, v.Mirror.world(when), v.eyes().Camera.far())
}

// mirrorLens looks out through a plane, as through a window, from where the eye's reflection is.
// The plane is the near end of its frustum: so what is behind the mirror is cut off, and the
// picture fits the plane's own texture coordinates.
func mirrorLens(eye *tables.Lens, plane mgl32.Mat4, far float32) (lens tables.Lens, ok bool) {
	const (
		clearance = 1e-4 // in sizes of the mirror, which would else be drawn in itself
		rounding  = 1e-6 // of the distance to it
		farAway   = 500  // in sizes of the mirror: where an orthographic camera is taken to be
	)
	center := plane.Col(3).Vec3()
	right := plane.Col(0).Vec3()
	up := plane.Col(2).Vec3().Mul(-1)
	size := max(right.Len(), up.Len())
	front := unit(right.Cross(up), mgl32.Vec3{})
	if front.Dot(plane.Col(1).Vec3()) < 0 { // the node's own scale is negative
		front = front.Mul(-1)
	}

	position := eye.Placement.Col(3).Vec3()
	if eye.Orthographic() {
		position = center.Add(eye.Placement.Col(2).Vec3().Mul(farAway * size))
	}
	distance := position.Sub(center).Dot(front)
	if distance <= 0 {
		return lens, false
	}
	reflection := position.Sub(front.Mul(2 * distance))
	back := front.Mul(-1)
	placement := mgl32.Mat4FromCols(right.Normalize().Vec4(0), up.Normalize().Vec4(0), back.Vec4(0), reflection.Vec4(1))

	near := distance*(1+rounding) + clearance*size
	middle := placement.Inv().Mul4x1(center.Vec4(1)).Vec2()
	half := mgl32.Vec2{right.Len(), up.Len()}.Mul(0.5)
	low := middle.Sub(half).Mul(near / distance)
	high := middle.Add(half).Mul(near / distance)
	return tables.Lens{
		Placement:  placement,
		Projection: mgl32.Frustum(low[0], high[0], low[1], high[1], near, near+far),
		Mirrored:   placement.Det() < 0,
	}, true
}

// Project returns where the view shows a point of the 3D world, unless that is behind the camera.
func (v *View) Project(point mgl32.Vec3) (at mgl32.Vec2, inFront bool) {
	lens, ok := v.lens(asTicked)
	if !ok {
		return at, false
	}
	return v.project(lens.ToClip(), point)
}

func (v *View) project(toClip mgl32.Mat4, point mgl32.Vec3) (at mgl32.Vec2, inFront bool) {
	x, y, z, w := toClip.Mul4x1(point.Vec4(1)).Elem()
	if z < -w {
		return at, false
	}
	size := v.size()
	inView := mgl32.Vec2{(1 + x/w) * size[0] / 2, (1 - y/w) * size[1] / 2}
	return inView.Add(v.corner()), true
}

// Ray returns the view's line of sight through a point. Its direction has length 1, or is zero
// for a mirror that is seen from behind.
func (v *View) Ray(point mgl32.Vec2) (origin, direction mgl32.Vec3) {
	lens, ok := v.lens(asTicked)
	if !ok {
		return origin, direction
	}
	inView := point.Sub(v.corner())
	size := v.size()
	clipX := 2*inView[0]/size[0] - 1
	clipY := 1 - 2*inView[1]/size[1]
	projection := &lens.Projection
	x := (clipX + projection.At(0, 2)) / projection.At(0, 0)
	y := (clipY + projection.At(1, 2)) / projection.At(1, 1)

	from := mgl32.Vec3{}
	along := mgl32.Vec3{x, y, -1}
	switch {
	case lens.Orthographic():
		from = mgl32.Vec3{x, y, 0}
		along = mgl32.Vec3{0, 0, -1}
	case v.Mirror.Alive():
		near := projection.At(2, 3) / (projection.At(2, 2) - 1)
		from = along.Mul(near)
	}
	origin = lens.Placement.Mul4x1(from.Vec4(1)).Vec3()
	direction = lens.Placement.Mul4x1(along.Vec4(0)).Vec3().Normalize()
	return origin, direction
}
