// Mirror stands a mirror in a park. A drag or the arrows turn the camera.
package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/examples/views/park"
	"github.com/takt-engine/takt/scene"
)

const (
	width  = 5
	height = 2.8
	pixels = 160 // of the canvas, for each unit of the glass
)

var middle = mgl32.Vec3{0, 1.6, -4}

func main() { engine.Main(newGame()) }

func newGame() engine.Game {
	s := park.New()
	s.Camera.LookAt(mgl32.Vec3{2.6, 2.3, 2.2}, mgl32.Vec3{0, 1.2, -3.5})
	robot := park.AddRobot(s, scene.RGB(0xe84838))
	robot.SetPosition(mgl32.Vec3{park.PathRadius, 0, 0})

	// The canvas is lit already, so the glass must not be lit again.
	canvas := s.NewCanvas(scene.CanvasConfig{Width: width * pixels, Height: height * pixels, Samples: 4})
	glass := s.Add(scene.Plane()).SetPosition(middle).SetScale(mgl32.Vec3{width, 1, height})
	glass.Rotate(mgl32.Vec3{1, 0, 0}, math.Pi/2) // a plane lies flat
	glass.SetMaterial(&scene.Material{ColorMap: scene.Map{Image: canvas.Image}, Unlit: true})

	// The view draws what the player's camera would see in the glass, wherever either goes.
	reflection := s.AddView(s)
	reflection.Canvas = canvas
	reflection.Mirror = glass

	// The board that holds the glass is behind it, and so is not in the reflection.
	board := s.Add(scene.Cube()).SetColor(scene.RGB(0x8c5830))
	board.SetPosition(middle.Sub(mgl32.Vec3{0, 0, 0.06})).SetScale(mgl32.Vec3{width + 0.4, height + 0.4, 0.1})

	return engine.Game{Scene: s, Frame: engine.Orbit, Update: func(t *engine.Tick) error {
		robot.Walk(mgl32.Vec2{}, t.Dt)
		return nil
	}}
}
