// Hello is a windmill in the sun.
package main

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/gltf"
)

//go:embed windmill.glb stripes.frag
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

	stripes, err := scene.LoadShader(files, "stripes.frag")
	if err != nil {
		return err
	}
	red := scene.RGB(0xe02838)
	stripes.SetVec3("uStripe", red.Linear().Vec3()) // lighting works on linear colour

	g.toy = s.Add(scene.Sphere())
	g.toy.SetMaterial(&scene.Material{Shader: stripes, Roughness: 0.3})
	g.toy.SetScale(mgl32.Vec3{1.8, 1.8, 1.8})
	g.toy.SetPosition(mgl32.Vec3{2.3, 0.9, 0.8})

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
