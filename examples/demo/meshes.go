package demo

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

const (
	radiusPerTooth = 0.045 // the same for all gears, so that any two fit
	gearDepth      = 0.16
)

// ringMesh returns a flat ring about the z axis. Its outer edge has the given radii, evenly all round,
// and its face is shaded as if slightly domed, which is what makes metal gleam.
func ringMesh(inner float32, outline []float32) *scene.Mesh {
	outwards := func(i int) mgl32.Vec3 {
		angle := 2 * math.Pi * (float64(i) - 0.5) / float64(len(outline))
		sin, cos := math.Sincos(angle)
		return mgl32.Vec3{float32(cos), float32(sin), 0}
	}
	width := slices.Max(outline) - inner
	domeNormal := func(at mgl32.Vec3) mgl32.Vec3 {
		lean := 0.8*(at.Len()-inner)/width - 0.3
		return at.Normalize().Mul(lean).Add(zAxis)
	}

	var g scene.Geometry
	toFront := mgl32.Vec3{0, 0, gearDepth / 2}
	for i := range outline {
		// Each segment runs from direction a to direction b, and has four faces.
		a := outwards(i)
		b := outwards(i + 1)
		innerA := a.Mul(inner)
		innerB := b.Mul(inner)
		outerA := a.Mul(outline[i])
		outerB := b.Mul(outline[(i+1)%len(outline)])

		front := quad{innerA.Add(toFront), outerA.Add(toFront), outerB.Add(toFront), innerB.Add(toFront)}
		addQuad(&g, front, quad{domeNormal(innerA), domeNormal(outerA), domeNormal(outerB), domeNormal(innerB)})

		back := quad{innerB.Sub(toFront), outerB.Sub(toFront), outerA.Sub(toFront), innerA.Sub(toFront)}
		addFlatQuad(&g, back, toFront.Mul(-1))

		outside := quad{outerA.Add(toFront), outerA.Sub(toFront), outerB.Sub(toFront), outerB.Add(toFront)}
		addFlatQuad(&g, outside, outerB.Sub(outerA).Cross(toFront))

		inside := quad{innerB.Add(toFront), innerB.Sub(toFront), innerA.Sub(toFront), innerA.Add(toFront)}
		addFlatQuad(&g, inside, a.Mul(-1))
	}
	return mustMesh(g)
}

// A quad is a vector for each of four corners, anticlockwise.
type quad [4]mgl32.Vec3

// addQuad adds two triangles.
func addQuad(g *scene.Geometry, corners, normals quad) {
	first := uint32(len(g.Positions))
	for i := range corners {
		g.Positions = append(g.Positions, corners[i])
		g.Normals = append(g.Normals, normals[i].Normalize())
	}
	g.Indices = append(g.Indices, first, first+1, first+2)
	g.Indices = append(g.Indices, first, first+2, first+3)
}

func addFlatQuad(g *scene.Geometry, corners quad, normal mgl32.Vec3) {
	addQuad(g, corners, quad{normal, normal, normal, normal})
}

// rimMesh returns the rim of a gear, with a tooth on its x axis.
func rimMesh(teeth int) *scene.Mesh {
	radius := float32(teeth) * radiusPerTooth
	tip := radius + 0.065
	root := radius - 0.08
	inner := max(radius*0.86-0.14, 0.05)

	tooth := []float32{tip, tip, root, root}
	return ringMesh(inner, slices.Repeat(tooth, teeth))
}

// mustMesh is for geometry that is made in code, where an error is a bug.
func mustMesh(g scene.Geometry) *scene.Mesh {
	mesh, err := scene.NewMesh(g)
	if err != nil {
		panic(err)
	}
	return mesh
}
