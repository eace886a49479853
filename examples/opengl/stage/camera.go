package stage

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	fieldOfView = math.Pi / 4 // from the top of the picture to its bottom
	near        = 0.1
	far         = 100
)

// Circle returns a point on a level circle about the y axis. At an angle of zero it lies towards +z.
func Circle(radius, height, angle float32) mgl32.Vec3 {
	sin, cos := math.Sincos(float64(angle))
	return mgl32.Vec3{radius * float32(sin), height, radius * float32(cos)}
}

// Camera returns the matrix from the world to clip space, for an eye that looks at the origin.
func Camera(eye mgl32.Vec3, screen image.Point) mgl32.Mat4 {
	view := mgl32.LookAtV(eye, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	aspect := float32(screen.X) / float32(screen.Y)
	return mgl32.Perspective(fieldOfView, aspect, near, far).Mul4(view)
}

// Place returns the matrix that scales a mesh and then moves it.
func Place(at mgl32.Vec3, scale float32) mgl32.Mat4 {
	return mgl32.Translate3D(at.Elem()).Mul4(mgl32.Scale3D(scale, scale, scale))
}
