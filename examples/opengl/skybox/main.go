// Skybox paints a sky on a cube texture, and draws it behind two shapes that reflect it.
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
	skySide      = 768 // pixels along each face
	skyUnit      = 0
	orbitSeconds = 40
)

var (
	silver = mgl32.Vec3{0.9, 0.9, 0.92}
	gold   = mgl32.Vec3{1.6, 1, 0.35} // brighter than metal is, to stand out at dusk
)

// faces has, for each face of a cube texture, the directions of its u, of its v and of its middle.
// They are OpenGL's choice: v runs downwards on the four sides.
var faces = [gl.CubeFaces]mgl32.Mat3{
	{0, 0, -1, 0, -1, 0, +1, 0, 0},
	{0, 0, +1, 0, -1, 0, -1, 0, 0},
	{+1, 0, 0, 0, 0, +1, 0, +1, 0},
	{+1, 0, 0, 0, 0, -1, 0, -1, 0},
	{+1, 0, 0, 0, -1, 0, 0, 0, +1},
	{-1, 0, 0, 0, -1, 0, 0, 0, -1},
}

func main() { stage.Main("Skybox", show) }

func show(play stage.Play) error {
	programs := stage.Programs{Files: files}
	defer programs.Delete()
	painter := programs.Load(stage.FullScreen, "shaders/paint.frag")
	backdrop := programs.Load("shaders/backdrop.vert", "shaders/backdrop.frag")
	mirror := programs.Load("shaders/mirror.vert", "shaders/mirror.frag")
	if programs.Err != nil {
		return programs.Err
	}
	backdrop.Uniform("uSky").SetUnit(skyUnit)
	mirror.Uniform("uSky").SetUnit(skyUnit)

	triangle := gl.NewVertexArray()
	defer triangle.Delete()
	ball := stage.NewBall()
	defer ball.Delete()
	ring := stage.NewRing(0.06)
	defer ring.Delete()

	sky := gl.NewCubeTexture(skySide, gl.RGBA16F, gl.AllLevels)
	defer sky.Delete()
	if err := paint(sky, painter, triangle); err != nil {
		return err
	}

	return play(func(screen *gl.Target, seconds float32) error {
		eye := stage.Circle(5, 0, 2*math.Pi*seconds/orbitSeconds)
		toClip := stage.Camera(eye, screen.Size())
		screen.Bind()
		gl.Clear(0, 0, 0)
		sky.Bind(skyUnit)

		gl.State{Depth: gl.Depth{Test: gl.Less}, Cull: gl.Back}.Apply()
		mirror.Use()
		mirror.Uniform("uToClip").SetMat4(toClip)
		mirror.Uniform("uEye").SetVec3(eye)
		mirror.Uniform("uModel").SetMat4(mgl32.Ident4())
		mirror.Uniform("uTint").SetVec3(silver)
		ball.Draw()
		tumble := mgl32.HomogRotate3DY(seconds / 2).Mul4(mgl32.HomogRotate3DZ(0.4))
		mirror.Uniform("uModel").SetMat4(tumble.Mul4(stage.Place(mgl32.Vec3{}, 1.6)))
		mirror.Uniform("uTint").SetVec3(gold)
		ring.Draw()

		// The sky comes last and at the farthest depth, so that it costs nothing where a shape hides it.
		gl.State{Depth: gl.Depth{Test: gl.LessOrEqual, ReadOnly: true}}.Apply()
		backdrop.Use()
		backdrop.Uniform("uFromClip").SetMat4(toClip.Inv())
		backdrop.Uniform("uEye").SetVec3(eye)
		triangle.Draw(gl.Triangles, 3)
		return nil
	})
}

// paint runs a program for each pixel of each face of a cube texture.
func paint(cube *gl.Texture, painter *gl.Program, triangle *gl.VertexArray) error {
	for face, directions := range faces {
		target, err := gl.NewTargetOn(gl.Attachments{Colors: []gl.Slice{cube.Slice(face, 0)}})
		if err != nil {
			return err
		}
		target.Bind()
		painter.Uniform("uFace").SetMat3(directions)
		painter.Use()
		triangle.Draw(gl.Triangles, 3)
		target.Delete()
	}
	return nil
}
