package tables

import "github.com/go-gl/mathgl/mgl32"

// The code here runs for every moving node in every frame, and so is written on scalars: mathgl's
// values pass through memory.

// A Transform is the first three rows of a matrix, row by row. The fourth is always 0, 0, 0, 1.
type Transform [12]float32

// NewTransform drops the fourth row of a matrix.
func NewTransform(m mgl32.Mat4) Transform {
	return Transform{
		m[0], m[4], m[8], m[12],
		m[1], m[5], m[9], m[13],
		m[2], m[6], m[10], m[14],
	}
}

// Mat4 returns the whole matrix.
func (t *Transform) Mat4() mgl32.Mat4 {
	return mgl32.Mat4{
		t[0], t[4], t[8], 0,
		t[1], t[5], t[9], 0,
		t[2], t[6], t[10], 0,
		t[3], t[7], t[11], 1,
	}
}

// Origin returns where the point (0, 0, 0) is taken.
func (t *Transform) Origin() (x, y, z float32) { return t[3], t[7], t[11] }

// Axis returns where the x, y or z axis is taken, for 0, 1 or 2.
func (t *Transform) Axis(axis int) mgl32.Vec3 { return mgl32.Vec3{t[axis], t[4+axis], t[8+axis]} }

// Point transforms a point.
func (t *Transform) Point(x, y, z float32) (float32, float32, float32) {
	return t[0]*x + t[1]*y + t[2]*z + t[3],
		t[4]*x + t[5]*y + t[6]*z + t[7],
		t[8]*x + t[9]*y + t[10]*z + t[11]
}

// Compose sets t to scale, then rotate, then move. The rotation may have any length.
func (t *Transform) Compose(position *mgl32.Vec3, rotation *mgl32.Quat, scale *mgl32.Vec3) {
	const tiny = 1e-30 // so that a rotation of no length is none
	w := rotation.W
	x, y, z := rotation.V[0], rotation.V[1], rotation.V[2]
	twice := 2 / ((w*w + x*x) + (y*y + (z*z + tiny)))
	x2, y2, z2 := x*twice, y*twice, z*twice
	xx, yy, zz := x*x2, y*y2, z*z2
	xy, xz, yz := x*y2, x*z2, y*z2
	wx, wy, wz := w*x2, w*y2, w*z2
	sx, sy, sz := scale[0], scale[1], scale[2]

	t[0] = (1 - yy - zz) * sx
	t[1] = (xy - wz) * sy
	t[2] = (xz + wy) * sz
	t[3] = position[0]

	t[4] = (xy + wz) * sx
	t[5] = (1 - xx - zz) * sy
	t[6] = (yz - wx) * sz
	t[7] = position[1]

	t[8] = (xz - wy) * sx
	t[9] = (yz + wx) * sy
	t[10] = (1 - xx - yy) * sz
	t[11] = position[2]
}

// SetProduct sets t to inner followed by outer. It may be outer, but not inner.
func (t *Transform) SetProduct(outer, inner *Transform) {
	for row := 0; row < len(t); row += 4 {
		x, y, z := outer[row], outer[row+1], outer[row+2]
		offset := outer[row+3]
		t[row] = x*inner[0] + y*inner[4] + z*inner[8]
		t[row+1] = x*inner[1] + y*inner[5] + z*inner[9]
		t[row+2] = x*inner[2] + y*inner[6] + z*inner[10]
		t[row+3] = x*inner[3] + y*inner[7] + z*inner[11] + offset
	}
}
