package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// cube returns a cube of side 1: the square, pushed out and turned six ways.
func cube() (vertices []vertex, indices []uint32) {
	const quarter = math.Pi / 2
	turns := []mgl32.Mat3{
		mgl32.Ident3(),               // front
		mgl32.Rotate3DY(quarter),     // right
		mgl32.Rotate3DY(2 * quarter), // back
		mgl32.Rotate3DY(-quarter),    // left
		mgl32.Rotate3DX(-quarter),    // top
		mgl32.Rotate3DX(quarter),     // bottom
	}
	outwards := mgl32.Vec3{0, 0, 1}

	for _, turn := range turns {
		first := uint32(len(vertices))
		for _, index := range squareIndices {
			indices = append(indices, first+index)
		}
		for _, v := range squareVertices {
			v.position = turn.Mul3x1(v.position.Add(outwards.Mul(0.5)))
			v.normal = turn.Mul3x1(outwards)
			vertices = append(vertices, v)
		}
	}
	return vertices, indices
}
