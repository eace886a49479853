// Cube is the smallest 3D program: a lit cube that turns.
package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

func main() {
	s := scene.New()
	cube := s.Add(scene.Cube())
	up := mgl32.Vec3{0, 1, 0}

	update := func(t *engine.Tick) error {
		cube.Rotate(up, t.Dt) // a radian a second
		return nil
	}
	engine.Main(engine.Game{Scene: s, Update: update})
}
