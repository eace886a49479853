package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// A vector is what rays are worked out in. It has twice the digits of a position, so that none are lost
// on the way into a mesh's own space, and unlike mathgl's it stays in registers.
type vector struct{ x, y, z float64 }

func vectorOf(v mgl32.Vec3) vector {
	return vector{x: float64(v[0]), y: float64(v[1]), z: float64(v[2])}
}

func (v vector) vec3() mgl32.Vec3  { return mgl32.Vec3{float32(v.x), float32(v.y), float32(v.z)} }
func (v vector) array() [3]float64 { return [3]float64{v.x, v.y, v.z} }

func (v vector) add(w vector) vector    { return vector{x: v.x + w.x, y: v.y + w.y, z: v.z + w.z} }
func (v vector) sub(w vector) vector    { return vector{x: v.x - w.x, y: v.y - w.y, z: v.z - w.z} }
func (v vector) times(f float64) vector { return vector{x: v.x * f, y: v.y * f, z: v.z * f} }
func (v vector) dot(w vector) float64   { return v.x*w.x + v.y*w.y + v.z*w.z }

func (v vector) cross(w vector) vector {
	return vector{x: v.y*w.z - v.z*w.y, y: v.z*w.x - v.x*w.z, z: v.x*w.y - v.y*w.x}
}

// unit returns v with length 1. That is not finite if v has no direction.
func (v vector) unit() vector { return v.times(1 / math.Sqrt(v.dot(v))) }

func (v vector) isFinite() bool { return (v.x+v.y+v.z)*0 == 0 }

// A basis is the columns of a matrix.
type basis struct{ x, y, z vector }

func axesOf(t *tables.Transform) basis {
	return basis{
		x: vector{x: float64(t[0]), y: float64(t[4]), z: float64(t[8])},
		y: vector{x: float64(t[1]), y: float64(t[5]), z: float64(t[9])},
		z: vector{x: float64(t[2]), y: float64(t[6]), z: float64(t[10])},
	}
}

// cofactors returns the matrix that takes a triangle's normal along with its corners.
func (b *basis) cofactors() basis {
	return basis{x: b.y.cross(b.z), y: b.z.cross(b.x), z: b.x.cross(b.y)}
}

func (b *basis) apply(v vector) vector { return b.x.times(v.x).add(b.y.times(v.y)).add(b.z.times(v.z)) }

func (b *basis) applyTransposed(v vector) vector {
	return vector{x: b.x.dot(v), y: b.y.dot(v), z: b.z.dot(v)}
}

// size returns the root of the sum of all its squares.
func (b *basis) size() float64 { return math.Sqrt(b.x.dot(b.x) + b.y.dot(b.y) + b.z.dot(b.z)) }
