package main

import (
	"embed"
	"errors"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/shaders"
)

//go:embed sky.vert sky.frag
var skyFiles embed.FS

// A sky is what its stage needs on the GPU.
type sky struct {
	program  *gl.Program
	triangle *gl.VertexArray
}

// newSkyStage needs no OpenGL context: the renderer opens the stage once it has one.
func newSkyStage() *render.Stage {
	s := &sky{}
	return &render.Stage{At: render.AfterOpaque, Open: s.open, Draw: s.draw, Close: s.close}
}

func (s *sky) open() error {
	vertex, vertexErr := shaders.Load(skyFiles, "sky.vert")
	fragment, fragmentErr := shaders.Load(skyFiles, "sky.frag")
	if err := errors.Join(vertexErr, fragmentErr); err != nil {
		return err
	}
	program, err := gl.NewProgram(vertex, fragment)
	if err != nil {
		return err
	}
	s.program = program
	s.triangle = gl.NewVertexArray()
	return nil
}

func (s *sky) close() {
	s.triangle.Delete()
	s.program.Delete()
}

func (s *sky) draw(view render.View) error {
	// The depth is still 1 wherever no node was drawn, and only there does the sky pass.
	state := view.State
	state.Depth = gl.Depth{Test: gl.LessOrEqual, ReadOnly: true}
	state.Apply()

	toSun := view.Source.Sees().Sun.Direction.Mul(-1).Normalize()
	s.program.Uniform("uToSun").SetVec3(toSun)
	s.program.Uniform("uFromClip").SetMat4(view.ToClip.Inv())
	s.program.Uniform("uLinear").SetBool(view.Linear)
	s.program.Use()
	s.triangle.Draw(gl.Triangles, 3)
	return nil
}
