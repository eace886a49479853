// This adds a stage of its own to the renderer: a sky. docs/extending.md goes through it.
package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/scene"
)

func main() { engine.Main(newGame()) }

func newGame() engine.Game {
	s := scene.New()
	s.Camera = scene.Camera{Pivot: mgl32.Vec3{0, 0.8, 0}, Pitch: -0.05, Distance: 5}
	s.Sun.Direction = mgl32.Vec3{-0.45, -0.25, 1}
	s.Sky = scene.RGB(0xc8c0d0)
	s.Add(scene.Cylinder()).SetScale(mgl32.Vec3{6, 0.2, 6}).SetPosition(mgl32.Vec3{0, -0.1, 0})
	s.Add(scene.Cube()).SetPosition(mgl32.Vec3{-1.2, 0.5, 0}).SetColor(scene.RGB(0xe06030))
	s.Add(scene.Sphere()).SetPosition(mgl32.Vec3{0.2, 1.3, 0}).SetColor(scene.RGB(0x80ffe0).WithAlpha(0.5))

	return engine.Game{
		Scene:  s,
		Frame:  engine.Orbit,
		Stages: []*render.Stage{newSkyStage()},
	}
}
