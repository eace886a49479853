package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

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

func lerp(from, to, share float32) float32 { return from + (to-from)*share }

// mix sets p to that share of the way from a to b. The rotation goes the short way round, and is
// left with any length.
func (p *Pose) mix(a, b *Pose, share float32) {
	p.Position[0] = lerp(a.Position[0], b.Position[0], share)
	p.Position[1] = lerp(a.Position[1], b.Position[1], share)
	p.Position[2] = lerp(a.Position[2], b.Position[2], share)
	p.Scale[0] = lerp(a.Scale[0], b.Scale[0], share)
	p.Scale[1] = lerp(a.Scale[1], b.Scale[1], share)
	p.Scale[2] = lerp(a.Scale[2], b.Scale[2], share)

	from, to := &a.Rotation, &b.Rotation
	rest := 1 - share
	if from.W*to.W+from.V[0]*to.V[0]+from.V[1]*to.V[1]+from.V[2]*to.V[2] < 0 {
		rest = -rest
	}
	p.Rotation.W = from.W*rest + to.W*share
	p.Rotation.V[0] = from.V[0]*rest + to.V[0]*share
	p.Rotation.V[1] = from.V[1]*rest + to.V[1]*share
	p.Rotation.V[2] = from.V[2]*rest + to.V[2]*share
}

// rotate turns p about an axis of its own, which may have any length.
func (p *Pose) rotate(x, y, z, angle float32) {
	// For the turn of one tick, the series is exact to a float32 and several times faster.
	const seriesLimit = 0.01
	half := angle / 2
	square := half * half
	sin := half * (1 - square*(1.0/6-square*(1.0/120)))
	cos := 1 - square*(0.5-square*(1.0/24))
	if square > seriesLimit {
		sin, cos = sincos(half)
	}

	axisSquare := x*x + y*y + z*z
	if axisSquare == 0 {
		return
	}
	if axisSquare != 1 {
		sin /= sqrt(axisSquare)
	}

	q := &p.Rotation
	qw := q.W
	qx, qy, qz := q.V[0], q.V[1], q.V[2]
	keep := 1.5 - 0.5*(qw*qw+qx*qx+qy*qy+qz*qz) // undoes the drift of rounding
	sin, cos = sin*keep, cos*keep
	x, y, z = x*sin, y*sin, z*sin
	q.W = qw*cos - qx*x - qy*y - qz*z
	q.V[0] = qw*x + qx*cos + qy*z - qz*y
	q.V[1] = qw*y + qy*cos + qz*x - qx*z
	q.V[2] = qw*z + qz*cos + qx*y - qy*x
}

// compose sets t to the pose.
func (p *Pose) compose(t *tables.Transform) { t.Compose(&p.Position, &p.Rotation, &p.Scale) }
