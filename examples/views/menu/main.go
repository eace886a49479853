// Menu shows a 3D model on a 2D panel. The cursor names its parts, a click paints one, and the arrows turn it.
package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/examples/views/park"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

const (
	idleTurn    = 0.5 // radians a second
	steeredTurn = 3
)

var (
	teal = scene.RGB(0x30b8b0)
	gold = scene.RGB(0xffc030)
	up   = mgl32.Vec3{0, 1, 0}
)

func main() { engine.Main(newGame()) }

func newGame() engine.Game {
	s := scene.New()
	label := addPanel(s)

	// The model has a scene to itself, with its own light and camera.
	workshop := scene.New()
	workshop.Camera.LookAt(mgl32.Vec3{0, 1.3, 2.2}, mgl32.Vec3{0, 0.76, 0})
	robot := park.AddRobot(workshop, teal)
	robot.Rotate(up, math.Pi) // to face the camera

	// A Resolution of 1 keeps the canvas sharp in a window of any size.
	canvas := s.NewCanvas(scene.CanvasConfig{Width: 200, Height: 220, Resolution: 1, Samples: 4})
	view := s.AddView(workshop)
	view.Canvas = canvas
	view.Background = scene.Black.WithAlpha(0) // the panel shows through
	portrait := s.Screen.Add(canvas.Image).SetPosition(portraitMiddle)

	return engine.Game{Scene: s, Update: func(t *engine.Tick) error {
		robot.Rotate(up, (idleTurn+steeredTurn*t.Input.Axis(input.Horizontal))*t.Dt)

		// The view knows only its canvas. The sprite knows where that is on the screen.
		hit, found := view.Pick(portrait.ToImage(t.Cursor))
		if !found {
			label.SetText("Point at a part")
			return nil
		}
		label.SetText(robot.Parts[hit.Node])
		if t.Input.Pressed(input.MouseLeft) {
			hit.Node.SetColor(gold)
		}
		return nil
	}}
}
