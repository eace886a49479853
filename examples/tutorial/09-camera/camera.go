package main

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// A camera is a place to look from, and a lens.
type camera struct {
	eye              mgl32.Vec3
	view, projection mgl32.Mat4
}

// orbit returns a camera that has gone round the middle of the world by an angle, for a window of that size.
func orbit(angle float32, size image.Point) camera {
	const near, far = 0.1, 100
	fieldOfView := mgl32.DegToRad(40) // from the bottom of the window to the top
	aspect := float32(size.X) / float32(size.Y)

	eye := mgl32.Rotate3DY(angle).Mul3x1(mgl32.Vec3{2.7, 2.6, 4.4})
	target := mgl32.Vec3{0, 0.5, 0}
	up := mgl32.Vec3{0, 1, 0}

	return camera{
		eye:        eye,
		view:       mgl32.LookAtV(eye, target, up),
		projection: mgl32.Perspective(fieldOfView, aspect, near, far),
	}
}
