package demo

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

const (
	toothPitch = 0.045 // the radius that each tooth adds, so that any two gears mesh
	gearDepth  = 0.16
)

// ring returns a flat ring about the z axis. Its outer edge has the given radii, evenly all round,
// and its face is shaded as if slightly domed, which is what makes metal gleam.
func ring(inner float32, outline []float32) *scene.Mesh {
	var g scene.Geometry
	quad := func(corners [4]mgl32.Vec3, normals ...mgl32.Vec3) {
		first := uint32(len(g.Positions))
		for i, corner := range corners {
			g.Positions, g.Normals = append(g.Positions, corner), append(g.Normals, normals[i%len(normals)].Normalize())
		}
		g.Indices = append(g.Indices, first, first+1, first+2, first, first+2, first+3)
	}
	outwards := func(i int) mgl32.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) - 0.5) / float64(len(outline)))
		return mgl32.Vec3{float32(cos), float32(sin), 0}
	}
	dome := func(at mgl32.Vec3) mgl32.Vec3 {
		return at.Normalize().Mul(0.5*(at.Len()-inner)/(slices.Max(outline)-inner) - 0.15).Add(zAxis)
	}
	front := mgl32.Vec3{0, 0, gearDepth / 2}
	for i, radius := range outline {
		a, b := outwards(i), outwards(i+1)
		outA, outB, inA, inB := a.Mul(radius), b.Mul(outline[(i+1)%len(outline)]), a.Mul(inner), b.Mul(inner)
		quad([4]mgl32.Vec3{inA.Add(front), outA.Add(front), outB.Add(front), inB.Add(front)}, dome(inA), dome(outA), dome(outB), dome(inB))
		quad([4]mgl32.Vec3{inB.Sub(front), outB.Sub(front), outA.Sub(front), inA.Sub(front)}, front.Mul(-1))
		quad([4]mgl32.Vec3{outA.Add(front), outA.Sub(front), outB.Sub(front), outB.Add(front)}, outB.Sub(outA).Cross(front))
		quad([4]mgl32.Vec3{inB.Add(front), inB.Sub(front), inA.Sub(front), inA.Add(front)}, a.Mul(-1))
	}
	return mustMesh(g)
}

// toothed returns the rim of a gear, with a tooth on its x axis.
func toothed(teeth int) *scene.Mesh {
	radius, outline := float32(teeth)*toothPitch, []float32(nil)
	for range teeth {
		outline = append(outline, radius+0.065, radius+0.065, radius-0.08, radius-0.08)
	}
	return ring(max(radius*0.86-0.14, 0.05), outline)
}

// wall returns a disc that faces +z and fades from white to black at its edge.
func wall() *scene.Mesh {
	const sides, rings = 24, 6
	var g scene.Geometry
	for at := range uint32(sides * (rings + 1)) {
		radius := float64(at/sides) / rings
		sin, cos := math.Sincos(2 * math.Pi * float64(at%sides) / sides)
		grey := uint8(255 * math.Pow(1-radius*radius, 1.5))
		g.Positions = append(g.Positions, mgl32.Vec3{float32(cos * radius), float32(sin * radius), 0})
		g.Normals, g.Colors = append(g.Normals, zAxis), append(g.Colors, scene.Color{R: grey, G: grey, B: grey, A: 255})
		if next := at - at%sides + (at+1)%sides; radius < 1 {
			g.Indices = append(g.Indices, at, at+sides, next+sides, at, next+sides, next)
		}
	}
	return mustMesh(g)
}

func mustMesh(g scene.Geometry) *scene.Mesh {
	mesh, err := scene.NewMesh(g)
	if err != nil {
		panic(err)
	}
	return mesh
}
