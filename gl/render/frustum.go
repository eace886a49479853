package render

import "github.com/go-gl/mathgl/mgl32"

// A frustum is what a camera can see: the space within six planes.
type frustum struct{ left, right, bottom, top, near, far plane }

// A plane faces the inside. The zero plane has everything inside it.
type plane struct{ x, y, z, offset float32 }

func newFrustum(toClip mgl32.Mat4) frustum {
	x, y, z, w := toClip.Rows()
	return frustum{
		left:   newPlane(w.Add(x)),
		right:  newPlane(w.Sub(x)),
		bottom: newPlane(w.Add(y)),
		top:    newPlane(w.Sub(y)),
		near:   newPlane(w.Add(z)),
		far:    newPlane(w.Sub(z)),
	}
}

func newPlane(v mgl32.Vec4) plane {
	const shortest = 1e-30
	v = v.Mul(1 / max(v.Vec3().Len(), shortest))
	return plane{x: v[0], y: v[1], z: v[2], offset: v[3]}
}

// distance returns how far inside the plane a point is.
func (p *plane) distance(x, y, z float32) float32 { return p.x*x + p.y*y + p.z*z + p.offset }

func (f *frustum) touches(s *sphere) bool {
	x, y, z := s.x, s.y, s.z
	outside := -s.radius
	return f.left.distance(x, y, z) >= outside &&
		f.right.distance(x, y, z) >= outside &&
		f.bottom.distance(x, y, z) >= outside &&
		f.top.distance(x, y, z) >= outside &&
		f.far.distance(x, y, z) >= outside &&
		f.near.distance(x, y, z) >= outside
}
