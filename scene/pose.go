package scene

import "github.com/go-gl/mathgl/mgl32"

// The code here runs for every moving node in every frame, and so is written on scalars: mathgl's
// values pass through memory.

// A Pose is where a node is in its parent: it is scaled, then rotated, then moved.
type Pose struct {
	Position mgl32.Vec3
	Rotation mgl32.Quat
	Scale    mgl32.Vec3
}

// RestPose returns the pose that changes nothing.
func RestPose() Pose { return Pose{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}} }

// mix sets p to that share of the way from a to b. The rotation goes the short way round, and is
// left with any length.
func (p *Pose) mix(a, b *Pose, share float32) {
	rest := 1 - share
	lerp := func(from, to float32) float32 { return from + (to-from)*share }
	p.Position[0], p.Scale[0] = lerp(a.Position[0], b.Position[0]), lerp(a.Scale[0], b.Scale[0])
	p.Position[1], p.Scale[1] = lerp(a.Position[1], b.Position[1]), lerp(a.Scale[1], b.Scale[1])
	p.Position[2], p.Scale[2] = lerp(a.Position[2], b.Position[2]), lerp(a.Scale[2], b.Scale[2])
	from, to := &a.Rotation, &b.Rotation
	if from.W*to.W+from.V[0]*to.V[0]+from.V[1]*to.V[1]+from.V[2]*to.V[2] < 0 {
		rest = -rest
	}
	p.Rotation.W, p.Rotation.V[0] = from.W*rest+to.W*share, from.V[0]*rest+to.V[0]*share
	p.Rotation.V[1], p.Rotation.V[2] = from.V[1]*rest+to.V[1]*share, from.V[2]*rest+to.V[2]*share
}

// rotate turns p about an axis of its own, which may have any length.
func (p *Pose) rotate(x, y, z, angle float32) {
	half := angle / 2
	square := half * half
	// For the turn of one tick, the series is exact to a float32 and several times faster.
	sin, cos := half*(1-square*(1.0/6-square*(1.0/120))), 1-square*(0.5-square*(1.0/24))
	if square > 0.01 {
		sin, cos = sincos(half)
	}
	if length := x*x + y*y + z*z; length == 0 {
		return
	} else if length != 1 {
		sin /= sqrt(length)
	}
	q := &p.Rotation
	qw, qx, qy, qz := q.W, q.V[0], q.V[1], q.V[2]
	keep := 1.5 - 0.5*(qw*qw+qx*qx+qy*qy+qz*qz) // undoes the drift of rounding
	sin, cos = sin*keep, cos*keep
	x, y, z = x*sin, y*sin, z*sin
	q.W, q.V[0] = qw*cos-qx*x-qy*y-qz*z, qw*x+qx*cos+qy*z-qz*y
	q.V[1], q.V[2] = qw*y+qy*cos+qz*x-qx*z, qw*z+qz*cos+qx*y-qy*x
}

// A Transform is the first three rows of a matrix, row by row. The fourth is always 0, 0, 0, 1.
type Transform [12]float32

// NewTransform drops the fourth row of a matrix.
func NewTransform(m mgl32.Mat4) Transform {
	return Transform{m[0], m[4], m[8], m[12], m[1], m[5], m[9], m[13], m[2], m[6], m[10], m[14]}
}

// Mat4 returns the whole matrix.
func (t *Transform) Mat4() mgl32.Mat4 {
	return mgl32.Mat4{t[0], t[4], t[8], 0, t[1], t[5], t[9], 0, t[2], t[6], t[10], 0, t[3], t[7], t[11], 1}
}

// Point transforms a point.
func (t *Transform) Point(x, y, z float32) (float32, float32, float32) {
	return t[0]*x + t[1]*y + t[2]*z + t[3], t[4]*x + t[5]*y + t[6]*z + t[7], t[8]*x + t[9]*y + t[10]*z + t[11]
}

func (t *Transform) setPose(p *Pose) {
	w, x, y, z := p.Rotation.W, p.Rotation.V[0], p.Rotation.V[1], p.Rotation.V[2]
	twice := 2 / ((w*w + x*x) + (y*y + (z*z + 1e-30)))
	x2, y2, z2 := x*twice, y*twice, z*twice
	xx, yy, zz, xy, xz, yz, wx, wy, wz := x*x2, y*y2, z*z2, x*y2, x*z2, y*z2, w*x2, w*y2, w*z2
	sx, sy, sz := p.Scale[0], p.Scale[1], p.Scale[2]
	t[0], t[1], t[2], t[3] = (1-yy-zz)*sx, (xy-wz)*sy, (xz+wy)*sz, p.Position[0]
	t[4], t[5], t[6], t[7] = (xy+wz)*sx, (1-xx-zz)*sy, (yz-wx)*sz, p.Position[1]
	t[8], t[9], t[10], t[11] = (xz-wy)*sx, (yz+wx)*sy, (1-xx-yy)*sz, p.Position[2]
}

// setProduct sets t to inner followed by outer. It may be outer, but not inner.
func (t *Transform) setProduct(outer, inner *Transform) {
	for row := 0; row < 12; row += 4 {
		a, b, c, d := outer[row], outer[row+1], outer[row+2], outer[row+3]
		t[row], t[row+1] = a*inner[0]+b*inner[4]+c*inner[8], a*inner[1]+b*inner[5]+c*inner[9]
		t[row+2], t[row+3] = a*inner[2]+b*inner[6]+c*inner[10], a*inner[3]+b*inner[7]+c*inner[11]+d
	}
}
