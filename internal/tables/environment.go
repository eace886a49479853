package tables

import "github.com/go-gl/mathgl/mgl32"

// CubeFaces is how many a cube map has.
const CubeFaces = 6

// An Environment is the light from all round, before it is filtered.
type Environment struct {
	ID       ID
	Pictures []HDRImage // a panorama, or the faces of a cube
}

// An HDRImage is a picture in linear light, row by row from the top left.
type HDRImage struct {
	Width, Height int
	Pixels        []mgl32.Vec3
}
