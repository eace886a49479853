package obj

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A vector is wide enough that products of a file's numbers neither overflow nor vanish. The conversions
// around products here keep a processor from fusing steps, so that all make the same mesh of a file.
type vector struct{ x, y, z float64 }

func widen(v mgl32.Vec3) vector { return vector{float64(v[0]), float64(v[1]), float64(v[2])} }

func (a vector) narrow() mgl32.Vec3 { return mgl32.Vec3{float32(a.x), float32(a.y), float32(a.z)} }

func (a vector) plus(b vector) vector  { return vector{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vector) minus(b vector) vector { return vector{a.x - b.x, a.y - b.y, a.z - b.z} }

func (a vector) times(k float64) vector {
	return vector{float64(a.x * k), float64(a.y * k), float64(a.z * k)}
}

func (a vector) dot(b vector) float64 { return float64(a.x*b.x) + float64(a.y*b.y) + float64(a.z*b.z) }

func (a vector) cross(b vector) vector {
	return vector{
		x: float64(a.y*b.z) - float64(a.z*b.y),
		y: float64(a.z*b.x) - float64(a.x*b.z),
		z: float64(a.x*b.y) - float64(a.y*b.x),
	}
}

// unit leaves zero as it is.
func (a vector) unit() vector {
	if a == (vector{}) {
		return a
	}
	return a.times(1 / math.Sqrt(a.dot(a)))
}
