package obj

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene/internal/planar"
)

// A polygon cuts one face after another into triangles, in the same memory.
type polygon struct {
	places []vector
	flat   []planar.Point // anticlockwise
	cut    []int32        // three corners for each triangle
	ears   planar.EarClipper
}

func (p *polygon) set(corners []corner, positions []mgl32.Vec3) {
	p.places = p.places[:0]
	for _, c := range corners {
		p.places = append(p.places, widen(positions[c.position]))
	}
}

// normal is as long as twice the area. It serves for faces that are concave, or not quite flat.
func (p *polygon) normal() vector {
	var sum vector
	origin := p.places[0]
	for i := 2; i < len(p.places); i++ {
		sum = sum.plus(p.places[i-1].minus(origin).cross(p.places[i].minus(origin)))
	}
	return sum
}

// triangles returns two fewer than there are corners, whatever the shape. They face the way that it does.
func (p *polygon) triangles() (corners []int32, isExact bool) {
	p.cut = p.cut[:0]
	if len(p.places) > 3 {
		p.flatten()
		if !p.isConvex() {
			p.cut, isExact = p.ears.ClipAll(p.flat, p.cut)
			return p.cut, isExact
		}
	}
	for i := int32(2); int(i) < len(p.places); i++ {
		p.cut = append(p.cut, 0, i-1, i)
	}
	return p.cut, true
}

// flatten drops the axis that the polygon faces most, which unlike a rotation rounds nothing.
func (p *polygon) flatten() {
	normal := p.normal()
	most := max(math.Abs(normal.x), math.Abs(normal.y), math.Abs(normal.z))
	p.flat = p.flat[:0]
	for _, place := range p.places {
		switch most {
		case math.Abs(normal.x):
			p.flat = append(p.flat, planar.Point{X: place.y, Y: place.z * sign(normal.x)})
		case math.Abs(normal.y):
			p.flat = append(p.flat, planar.Point{X: place.z, Y: place.x * sign(normal.y)})
		default:
			p.flat = append(p.flat, planar.Point{X: place.x, Y: place.y * sign(normal.z)})
		}
	}
}

func sign(number float64) float64 { return math.Copysign(1, number) }

func (p *polygon) isConvex() bool {
	a, b := p.flat[len(p.flat)-2], p.flat[len(p.flat)-1]
	for _, c := range p.flat {
		if planar.Turn(a, b, c) <= 0 {
			return false
		}
		a, b = b, c
	}
	return true
}
