package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

func floor(x float32) float32    { return float32(math.Floor(float64(x))) }
func sqrt(x float32) float32     { return float32(math.Sqrt(float64(x))) }
func pow(x, y float32) float32   { return float32(math.Pow(float64(x), float64(y))) }
func atan2(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x))) }

func abs(x float32) float32 {
	const sign = 1 << 31
	return math.Float32frombits(math.Float32bits(x) &^ sign)
}

func sincos(angle float32) (sin, cos float32) {
	s, c := math.Sincos(float64(angle))
	return float32(s), float32(c)
}

// turn returns the shortest way from one angle to another.
func turn(from, to float32) float32 {
	way := to - from
	if abs(way) < math.Pi {
		return way
	}
	return float32(math.Remainder(float64(way), 2*math.Pi))
}

// unit returns v with length 1, or the fallback if it has no direction.
func unit(v, fallback mgl32.Vec3) mgl32.Vec3 {
	const shortest = 1e-20
	length := v.Len()
	if length > shortest {
		return v.Mul(1 / length)
	}
	return fallback
}

// times multiplies axis by axis.
func times(a, b mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{a[0] * b[0], a[1] * b[1]} }

// A box is the least that holds some points.
type box struct{ low, high mgl32.Vec3 }

func emptyBox() box {
	const most = math.MaxFloat32
	return box{low: mgl32.Vec3{most, most, most}, high: mgl32.Vec3{-most, -most, -most}}
}

func (b *box) add(x, y, z float32) {
	for axis, value := range [...]float32{x, y, z} {
		if value < b.low[axis] {
			b.low[axis] = value
		}
		if value > b.high[axis] {
			b.high[axis] = value
		}
	}
}

// corners returns zeros for a box of no points.
func (b *box) corners() (low, high mgl32.Vec3) {
	if b.low[0] > b.high[0] || b.low[1] > b.high[1] || b.low[2] > b.high[2] {
		return low, high
	}
	return b.low, b.high
}
