// Package triangle is step 2's triangle on Takt's gl package. Steps 3 to 5 move it.
package triangle

import (
	"embed"
	"errors"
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
	_, glErr := gl.Init()
	vertex, vertexErr := shaders.Load(files, "triangle.vert")
	fragment, fragmentErr := shaders.Load(files, "triangle.frag")
	if err := errors.Join(glErr, vertexErr, fragmentErr); err != nil {
		return nil, err
	}
	program, err := gl.NewProgram(vertex, fragment)
	if err != nil {
		return nil, err
	}
	t := &Triangle{program, gl.NewBuffer([]mgl32.Vec2{{-0.25, -0.35}, {0.25, -0.35}, {0, 0.35}}), gl.NewVertexArray()}
	t.array.Attribute(0, t.corners, gl.Layout{Floats: 2})
	return t, nil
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
