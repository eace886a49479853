// Package triangle is step 2's triangle on Takt's gl package. Steps 3 to 5 move it.
package triangle

import (
	"embed"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/shaders"
)

//go:embed triangle.vert triangle.frag
var files embed.FS

// A Triangle is all that the GPU needs to draw one.
type Triangle struct {
	program *gl.Program
	corners *gl.Buffer[mgl32.Vec2]
	array   *gl.VertexArray
}

// New needs a window to be open.
func New() (*Triangle, error) {
	if _, err := gl.Init(); err != nil {
		return nil, err
	}

	vertex, err := shaders.Load(files, "triangle.vert")
	if err != nil {
		return nil, err
	}
	fragment, err := shaders.Load(files, "triangle.frag")
	if err != nil {
		return nil, err
	}
	program, err := gl.NewProgram(vertex, fragment)
	if err != nil {
		return nil, err
	}

	corners := gl.NewBuffer([]mgl32.Vec2{{-0.25, -0.35}, {0.25, -0.35}, {0, 0.35}})
	array := gl.NewVertexArray()
	array.Attribute(0, corners, gl.Layout{Floats: 2}) // aCorner in triangle.vert

	return &Triangle{program: program, corners: corners, array: array}, nil
}

// Draw draws a frame of that size. The window runs from -1 to 1 both ways, with y up.
func (t *Triangle) Draw(pixels image.Point, x, y float32) {
	gl.Viewport(image.Rectangle{Max: pixels})
	gl.Clear(0.1, 0.2, 0.3)
	t.program.Uniform("uOffset").SetVec2(mgl32.Vec2{x, y})
	t.program.Use()
	t.array.Draw(gl.Triangles, 3)
}

// Delete gives the GPU's memory back.
func (t *Triangle) Delete() {
	t.array.Delete()
	t.corners.Delete()
	t.program.Delete()
}
