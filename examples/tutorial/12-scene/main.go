// Hello is a hero who walks.
package main

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

//go:embed hero.png
var files embed.FS

const walkSpeed = 50 // pixels a second

type game struct {
	hero       scene.Sprite
	idle, walk *scene.Animation
}

func main() {
	var g game
	engine.Main(engine.Game{Start: g.start, Update: g.update})
}

func (g *game) start(t *engine.Tick) error {
	sheet, err := scene.LoadImage(files, "hero.png")
	if err != nil {
		return err
	}
	frames := sheet.WithFilter(scene.Nearest).Sheet(16, 16)
	g.idle = &scene.Animation{Frames: frames[0:2], Rate: 2}
	g.walk = &scene.Animation{Frames: frames[2:6], Rate: 10}

	s := t.Scene
	s.Size = mgl32.Vec2{160, 100}
	s.Background = scene.RGB(0x8cc8f4)
	s.World.AddCircle(mgl32.Vec2{130, 22}, 11, scene.RGB(0xfff0a0))              // the sun
	s.World.AddCircle(mgl32.Vec2{30, 104}, 54, scene.RGB(0x9cd4a8))              // a hill
	s.World.AddRect(mgl32.Vec2{0, 76}, mgl32.Vec2{160, 24}, scene.RGB(0x5cb050)) // the grass
	g.hero = s.World.Add(frames[0]).SetPosition(mgl32.Vec2{60, 68})
	return nil
}

func (g *game) update(t *engine.Tick) error {
	steer := t.Input.Axis(input.Horizontal)
	if steer == 0 {
		g.hero.Play(g.idle)
		return nil
	}

	at := g.hero.Position()
	x := mgl32.Clamp(at.X()+steer*walkSpeed*t.Dt, 8, t.View.X()-8)
	g.hero.SetPosition(mgl32.Vec2{x, at.Y()})
	g.hero.SetFlip(steer < 0, false)
	g.hero.Play(g.walk)
	return nil
}
