package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene/internal/planar"
)

// A Join is how a stroke turns a corner.
type Join uint8

// The joins.
const (
	MiterJoin = Join(planar.MiterJoin) // pointed, but bevelled if sharper than 29 degrees
	RoundJoin = Join(planar.RoundJoin)
	BevelJoin = Join(planar.BevelJoin) // cut off
)

// A Cap is how a stroke ends.
type Cap uint8

// The caps.
const (
	ButtCap   = Cap(planar.ButtCap) // at its last point
	RoundCap  = Cap(planar.RoundCap)
	SquareCap = Cap(planar.SquareCap) // half its width beyond that
)

// A StrokeStyle is how a line goes through its points. The zero value is open, with pointed corners.
type StrokeStyle struct {
	Closed bool // it goes on from the last point to the first, as it also does if those are the same
	Join   Join
	Cap    Cap
}

// NewStroke returns a thick line or an outline through a copy of the points, with half its width to each
// side. A single point is just its caps, and a width of zero or less is empty.
func NewStroke(points []mgl32.Vec2, width float32, style StrokeStyle) *Shape {
	return (&Shape{isStroke: true, width: width, style: style}).start(points)
}

// NewRing returns a stroke along the circle around (0, 0).
func NewRing(radius, width float32) *Shape {
	circle := AppendArc(nil, mgl32.Vec2{}, radius, 0, 2*math.Pi)
	return NewStroke(circle, width, StrokeStyle{Closed: true, Join: RoundJoin, Cap: RoundCap})
}

// AppendArc appends points along a circle from one angle to another, enough to look round. Angles run
// clockwise from the right, and the arc is cut to a full turn.
func AppendArc(points []mgl32.Vec2, center mgl32.Vec2, radius, from, to float32) []mgl32.Vec2 {
	const fullTurn = 2 * math.Pi
	sweep := float64(to) - float64(from)
	if math.Abs(sweep) > fullTurn-1e-4 { // so that it closes, however the angles were rounded
		sweep = math.Copysign(fullTurn, sweep)
	}
	steps := planar.ArcSteps(float64(radius), sweep)
	for step := range steps + 1 {
		turned := math.Mod(sweep*(float64(step)/float64(steps)), fullTurn)
		sin, cos := math.Sincos(float64(from) + turned)
		points = append(points, center.Add(mgl32.Vec2{float32(cos), float32(sin)}.Mul(radius)))
	}
	return points
}

// Width returns that of a stroke, and zero for a polygon.
func (s *Shape) Width() float32 { return s.width }

// SetWidth changes that of a stroke. It panics for a polygon.
func (s *Shape) SetWidth(width float32) *Shape {
	s.needStroke()
	s.width = width
	s.rebuild()
	return s
}

// Style returns that of a stroke.
func (s *Shape) Style() StrokeStyle { return s.style }

// SetStyle changes that of a stroke. It panics for a polygon.
func (s *Shape) SetStyle(style StrokeStyle) *Shape {
	s.needStroke()
	s.style = style
	s.rebuild()
	return s
}

func (s *Shape) needStroke() {
	if !s.isStroke {
		panic("scene: a polygon has no width or style: give it an outline with NewStroke")
	}
}

func (s *Shape) pen() planar.Pen {
	return planar.Pen{
		HalfWidth: float64(s.width) / 2,
		Closed:    s.style.Closed,
		Join:      planar.Join(s.style.Join),
		Cap:       planar.Cap(s.style.Cap),
	}
}
