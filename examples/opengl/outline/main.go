// Outline draws a line around shapes with the stencil buffer, which shows even where they are hidden.
package main

import (
	"embed"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/examples/opengl/stage"
	"github.com/takt-engine/takt/gl"
)

//go:embed shaders
var files embed.FS

const (
	lineWidth = 0.06 // in the world's units
	covered   = 1    // in the stencil buffer, where a shape is
)

var (
	eye       = mgl32.Vec3{0, 2.6, 6.4}
	night     = mgl32.Vec3{0.09, 0.1, 0.15}
	slate     = mgl32.Vec3{0.42, 0.46, 0.58}
	lineColor = mgl32.Vec3{1, 0.8, 0.2}
)

var (
	solid = gl.State{Depth: gl.Depth{Test: gl.Less}, Cull: gl.Back}
	// marking is solid, and marks all that a shape covers, seen or not.
	marking = gl.State{
		Depth:   gl.Depth{Test: gl.Less},
		Cull:    gl.Back,
		Stencil: gl.Stencil{Test: gl.Always, Reference: covered, Pass: gl.Replace, DepthFail: gl.Replace},
	}
	// outlining draws only beside the marks, and over whatever is in front.
	outlining = gl.State{Stencil: gl.Stencil{Test: gl.NotEqual, Reference: covered}}
)

type shape struct {
	mesh  *stage.Mesh
	color mgl32.Vec3
	model mgl32.Mat4
}

func (s *shape) draw(program *gl.Program) {
	program.Uniform("uModel").SetMat4(s.model)
	program.Uniform("uColor").SetVec3(s.color)
	program.Use()
	s.mesh.Draw()
}

func main() { stage.Main("Outline", show) }

func show(play stage.Play) error {
	programs := stage.Programs{Files: files}
	defer programs.Delete()
	lit := programs.Load("shaders/shape.vert", "shaders/lit.frag")
	line := programs.Load("shaders/shape.vert", "shaders/line.frag")
	if programs.Err != nil {
		return programs.Err
	}
	line.Uniform("uSwell").SetFloat(lineWidth)
	line.Uniform("uLineColor").SetVec3(lineColor)

	disc := stage.NewDisc()
	defer disc.Delete()
	box := stage.NewBox()
	defer box.Delete()
	ball := stage.NewBall()
	defer ball.Delete()
	ring := stage.NewRing(0.4)
	defer ring.Delete()

	scenery := []shape{
		{mesh: disc, color: slate.Mul(0.7), model: stage.Place(mgl32.Vec3{0, -1, 0}, 3.6)},
		{mesh: box, color: slate, model: mgl32.Translate3D(0, 0.4, 0).Mul4(mgl32.Scale3D(0.6, 1.4, 0.6))},
	}
	chosen := []shape{
		{mesh: ring, color: mgl32.Vec3{0.95, 0.3, 0.35}},
		{mesh: box, color: mgl32.Vec3{0.25, 0.5, 0.95}},
		{mesh: ball, color: mgl32.Vec3{0.2, 0.8, 0.6}},
	}

	return play(func(screen *gl.Target, seconds float32) error {
		tumble := mgl32.HomogRotate3DX(seconds).Mul4(mgl32.HomogRotate3DZ(seconds / 2))
		for i := range chosen {
			angle := seconds/2 + 2*math.Pi*float32(i)/float32(len(chosen))
			chosen[i].model = stage.Place(stage.Circle(2.3, 0.1, angle), 0.68).Mul4(tumble)
		}
		toClip := stage.Camera(eye, screen.Size())
		lit.Uniform("uToClip").SetMat4(toClip)
		line.Uniform("uToClip").SetMat4(toClip)
		screen.Bind()
		gl.Clear(night.Elem())

		solid.Apply()
		for _, s := range scenery {
			s.draw(lit)
		}
		marking.Apply()
		for _, s := range chosen {
			s.draw(lit)
		}
		outlining.Apply()
		for _, s := range chosen {
			s.draw(line)
		}
		return nil
	})
}
