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

func main() {
	sheet, err := scene.LoadImage(files, "hero.png")
	if err != nil {
		log.Fatal(err)
	}
	frames := sheet.WithFilter(scene.Nearest).Sheet(16, 16)
	idle, walk := &scene.Animation{Frames: frames[0:2], Rate: 2}, &scene.Animation{Frames: frames[2:6]}

	s := scene.New()
	s.Size, s.Background = mgl32.Vec2{160, 100}, scene.RGB(0x8cc8f4)
	s.World.AddCircle(mgl32.Vec2{130, 22}, 11, scene.RGB(0xfff0a0))
	s.World.AddRect(mgl32.Vec2{0, 76}, mgl32.Vec2{160, 24}, scene.RGB(0x5cb050))
	hero := s.World.Add(frames[0]).SetPosition(mgl32.Vec2{60, 68})

	engine.Main(engine.Game{Scene: s, Update: func(t *engine.Tick) error {
		if steer := t.Input.Axis(input.Horizontal); steer != 0 {
			hero.Move(mgl32.Vec2{50 * steer * t.Dt, 0}).SetFlip(steer < 0, false).Play(walk)
		} else {
			hero.Play(idle)
		}
		return nil
	}})
}
