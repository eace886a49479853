package main

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

func main() {
	s := scene.New()
	cube := s.Add(scene.Cube())
	engine.Main(engine.Game{Scene: s, Update: func(t *engine.Tick) error {
		cube.Rotate(mgl32.Vec3{0, 1, 0}, t.Dt)
		return nil
	}})
}
