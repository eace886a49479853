// Splitscreen shows one world to two players. WASD and the arrows steer, and a click paints.
package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/examples/views/park"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

const half = 0.496 // of the screen's width, less a line between the two

var (
	red      = scene.RGB(0xe84838)
	blue     = scene.RGB(0x3878f0)
	overhead = mgl32.Vec3{0, 2.05, 0}
)

type player struct {
	name  string
	color scene.Color
	keys  keys
	view  *scene.View
	robot *park.Robot
}

func main() { engine.Main(newGame()) }

func newGame() engine.Game {
	s := park.New()
	left := &s.View // a scene's own view is one like any other
	left.Area = scene.Area{Width: half, Height: 1}
	right := s.AddView(s)
	right.Area = scene.Area{Left: 1 - half, Width: half, Height: 1}

	players := []player{
		{name: "Ruby", color: red, keys: wasd, view: left, robot: park.AddRobot(s, red)},
		{name: "Cobalt", color: blue, keys: arrows, view: right, robot: park.AddRobot(s, blue)},
	}
	players[0].robot.SetPosition(mgl32.Vec3{-park.PathRadius, 0, 0})
	players[1].robot.SetPosition(mgl32.Vec3{park.PathRadius, 0, 0})

	for _, p := range players {
		p.view.Camera = scene.Camera{Follow: p.robot.Node, Offset: mgl32.Vec3{0, 1, 0}, Pitch: -0.3, Distance: 6}
		// A robot can be in both halves at once, so it needs a tag for each.
		for _, seen := range players {
			tag := s.Screen.AddText(seen.name, scene.TextStyle{Size: 14, Align: scene.Center, Shadow: true})
			tag.FollowIn(p.view, seen.robot.Node, overhead)
		}
	}

	return engine.Game{Scene: s, Update: func(t *engine.Tick) error {
		for _, p := range players {
			p.robot.Walk(p.keys.direction(t.Input), t.Dt)
			// A view picks nothing outside its area, so each can be asked with the same cursor.
			hit, found := p.view.Pick(t.Cursor)
			if found && t.Input.Pressed(input.MouseLeft) {
				hit.Node.SetColor(p.color)
			}
		}
		return nil
	}}
}
