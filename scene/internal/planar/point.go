// Package planar is geometry in a plane: it cuts polygons and strokes into triangles, and tells what overlaps.
//
// Left, right and anticlockwise are as they are with y up. Each type reuses its memory from one job to the next.
package planar

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// none stands for no index.
const none = -1

// A Point is a place, or the way from one to another. Products of float32s neither overflow nor vanish in it.
type Point struct{ X, Y float64 }

// Turn is above zero if the way from a by b to c turns left, and zero if they are in line.
// Its conversions keep a processor from fusing steps, so that all give the same answer.
func Turn(a, b, c Point) float64 {
	return float64((b.X-a.X)*(c.Y-a.Y)) - float64((b.Y-a.Y)*(c.X-a.X))
}

func widen(v mgl32.Vec2) Point     { return Point{X: float64(v[0]), Y: float64(v[1])} }
func (a Point) narrow() mgl32.Vec2 { return mgl32.Vec2{float32(a.X), float32(a.Y)} }

func (a Point) plus(b Point) Point    { return Point{X: a.X + b.X, Y: a.Y + b.Y} }
func (a Point) minus(b Point) Point   { return Point{X: a.X - b.X, Y: a.Y - b.Y} }
func (a Point) times(k float64) Point { return Point{X: a.X * k, Y: a.Y * k} }
func (a Point) dot(b Point) float64   { return a.X*b.X + a.Y*b.Y }
func (a Point) cross(b Point) float64 { return a.X*b.Y - a.Y*b.X }
func (a Point) length() float64       { return math.Sqrt(a.dot(a)) }

// reach returns the larger of its coordinates, without the sign.
func (a Point) reach() float64 { return max(math.Abs(a.X), math.Abs(a.Y)) }

// right returns a direction after a quarter turn to the right.
func (a Point) right() Point { return Point{X: a.Y, Y: -a.X} }

// turned returns a direction after a turn to the left.
func (a Point) turned(angle float64) Point {
	sin, cos := math.Sincos(angle)
	return a.times(cos).minus(a.right().times(sin))
}

// unit leaves zero as it is.
func (a Point) unit() Point {
	if a == (Point{}) {
		return a
	}
	return a.times(1 / a.length())
}

// towards returns the point that lies a share of the way to b.
func (a Point) towards(b Point, share float64) Point { return a.plus(b.minus(a).times(share)) }

func isFinite(x float64) bool { return x*0 == 0 }
