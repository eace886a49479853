// Step 7: a lit cube, a camera and a model.
package main

import (
	"embed"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/gltf"
)

//go:embed windmill.glb
var files embed.FS

func main() {
	s := scene.New()
	s.Background = scene.RGB(0x8cc8f4)

	eye := mgl32.Vec3{3, 3, 5.5}
	target := mgl32.Vec3{0.4, 1.4, 0}
	s.Camera.LookAt(eye, target)

	ground := s.Add(scene.Cylinder())
	ground.SetColor(scene.RGB(0x5cb050))
	ground.SetScale(mgl32.Vec3{7, 0.02, 7})

	cube := s.Add(scene.Cube())
	cube.SetColor(scene.RGB(0xff8033))
	cube.SetPosition(mgl32.Vec3{2.2, 0.5, 0})

	model, err := gltf.Load(files, "windmill.glb")
	if err != nil {
		log.Fatal(err)
	}
	windmill := s.Place(model)
	if err := windmill.Play("Turn"); err != nil {
		log.Fatal(err)
	}

	up := mgl32.Vec3{0, 1, 0}
	update := func(t *engine.Tick) error {
		cube.Rotate(up, t.Dt)
		return nil
	}
	engine.Main(engine.Game{Scene: s, Update: update, Frame: engine.Orbit})
}
