// Step 6: engine and scene, and a sprite that walks.
package main

import (
	"embed"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

//go:embed hero.png
var files embed.FS

const walkSpeed = 50 // pixels a second

func main() {
	sheet, err := scene.LoadImage(files, "hero.png")
	if err != nil {
		log.Fatal(err)
	}
	frames := sheet.WithFilter(scene.Nearest).Sheet(16, 16)
	idle := &scene.Animation{Frames: frames[0:2], Rate: 2}
	walk := &scene.Animation{Frames: frames[2:6]}

	s := scene.New()
	s.Size = mgl32.Vec2{160, 100}
	s.Background = scene.RGB(0x8cc8f4)
	s.World.AddCircle(mgl32.Vec2{130, 22}, 11, scene.RGB(0xfff0a0))              // the sun
	s.World.AddRect(mgl32.Vec2{0, 76}, mgl32.Vec2{160, 24}, scene.RGB(0x5cb050)) // the grass
	hero := s.World.Add(frames[0]).SetPosition(mgl32.Vec2{60, 68})

	update := func(t *engine.Tick) error {
		steer := t.Input.Axis(input.Horizontal)
		if steer == 0 {
			hero.Play(idle)
			return nil
		}
		hero.Move(mgl32.Vec2{walkSpeed * steer * t.Dt, 0})
		hero.SetFlip(steer < 0, false)
		hero.Play(walk)
		return nil
	}
	engine.Main(engine.Game{Scene: s, Update: update})
}
