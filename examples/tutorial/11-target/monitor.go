package main

import (
	"image"

	"github.com/takt-engine/takt/gl"
)

const pictureUnit = 0

// A monitor is a small picture to draw on, which it then shows as an old tube would.
type monitor struct {
	program *gl.Program
	target  *gl.Target
	square  *mesh
}

func newMonitor() (*monitor, error) {
	program, err := loadProgram("monitor")
	if err != nil {
		return nil, err
	}
	program.Uniform("uPicture").SetUnit(pictureUnit)

	target, err := gl.NewTargetWith(gl.TargetConfig{
		Size:   image.Pt(144, 90),
		Colors: []gl.Format{gl.RGBA},
		Depth:  gl.Depth24,
	})
	if err != nil {
		program.Delete()
		return nil, err
	}
	target.Texture().SetSampling(gl.Sampling{Nearest: true})

	square := newMesh(squareVertices, squareIndices)
	return &monitor{program: program, target: target, square: square}, nil
}

// show draws the picture over all of a window of that size.
func (m *monitor) show(size image.Point) {
	screen := gl.Screen(size)
	screen.Bind()
	gl.State{}.Apply() // no depth test: the square covers whatever is there

	m.program.Use()
	m.target.Texture().Bind(pictureUnit)
	m.square.draw()
}

func (m *monitor) delete() {
	m.square.delete()
	m.target.Delete()
	m.program.Delete()
}
