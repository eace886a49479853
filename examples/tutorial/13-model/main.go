// Hello is a windmill in the sun.
package main

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/gltf"
)

//go:embed windmill.glb
var files embed.FS

type game struct {
	toy scene.Node
}

func main() {
	var g game
	engine.Main(engine.Game{Start: g.start, Update: g.update, Frame: engine.Orbit})
}

func (g *game) start(t *engine.Tick) error {
	s := t.Scene
	s.Background = scene.RGB(0x8cc8f4)

	eye := mgl32.Vec3{3, 3, 5.5}
	target := mgl32.Vec3{0.4, 1.4, 0}
	s.Camera.LookAt(eye, target)

	ground := s.Add(scene.Cylinder())
	ground.SetColor(scene.RGB(0x5cb050))
	ground.SetScale(mgl32.Vec3{7, 0.02, 7})

	g.toy = s.Add(scene.Cube())
	g.toy.SetColor(scene.RGB(0xff8033))
	g.toy.SetPosition(mgl32.Vec3{2.2, 0.5, 0})

	model, err := gltf.Load(files, "windmill.glb")
	if err != nil {
		return err
	}
	windmill := s.Place(model)
	return windmill.Play("Turn")
}

func (g *game) update(t *engine.Tick) error {
	up := mgl32.Vec3{0, 1, 0}
	g.toy.Rotate(up, t.Dt) // a radian a second
	return nil
}
