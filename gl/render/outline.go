package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// A form says how a mesh's faces can lie over each other.
type form uint8

const (
	convex  form = iota // no front face covers another
	flat                // no face at all does
	concave             // any may
)

// An outline is what blending must know of a mesh of triangles.
type outline struct {
	version     int // of the mesh
	form        form
	plane       plane // that a flat one lies in
	translucent bool  // the colour of some vertex is
}

func newOutline(g *scene.Geometry, radius float32) outline {
	const slack = 1e-3 // of the radius
	o := outline{
		form:        concave,
		translucent: slices.ContainsFunc(g.Colors, func(c scene.Color) bool { return c.A < solidAlpha }),
	}
	for triangle := range spread(g.Count() / 3) {
		if o.plane == (plane{}) {
			o.plane = planeOf(g, triangle)
		}
	}
	isOffThePlane := func(p mgl32.Vec3) bool { return mgl32.Abs(o.plane.distance(p.Elem())) > slack*radius }
	switch {
	case o.plane != plane{} && !slices.ContainsFunc(g.Positions, isOffThePlane):
		o.form = flat
	case isConvex(g, slack*radius):
		o.form = convex
	}
	return o
}

// isConvex reports whether no corner lies in front of a face. A dent too small for a sample to find is
// too small to see.
func isConvex(g *scene.Geometry, slack float32) bool {
	var sample [sampleSize]mgl32.Vec3
	corners := sample[:0]
	for i := range spread(g.Count()) {
		corners = append(corners, cornerOf(g, i))
	}
	for triangle := range spread(g.Count() / 3) {
		face := planeOf(g, triangle)
		for i := range corners {
			if face.distance(corners[i][0], corners[i][1], corners[i][2]) > slack {
				return false
			}
		}
	}
	return true
}

const sampleSize = 256

// spread yields the numbers below count, or a sample of them that falls into step with no pattern.
func spread(count int) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for i := range min(count, sampleSize) {
			if count > sampleSize {
				_, share := math.Modf(float64(i) * math.Phi)
				i = int(share * float64(count))
			}
			if !yield(i) {
				return
			}
		}
	}
}

func cornerOf(g *scene.Geometry, corner int) mgl32.Vec3 {
	if len(g.Indices) > 0 {
		return g.Positions[g.Indices[corner]]
	}
	return g.Positions[corner]
}

// planeOf returns the zero plane for a triangle that is too thin to face any way.
func planeOf(g *scene.Geometry, triangle int) plane {
	const thinnest = 1e-4
	first := cornerOf(g, 3*triangle)
	one := cornerOf(g, 3*triangle+1).Sub(first)
	other := cornerOf(g, 3*triangle+2).Sub(first)
	normal := one.Cross(other)
	if normal.Len() <= thinnest*max(one.LenSqr(), other.LenSqr()) {
		return plane{}
	}
	return planeThrough(first, normal)
}

func planeThrough(point, normal mgl32.Vec3) plane { return newPlane(normal.Vec4(-normal.Dot(point))) }
