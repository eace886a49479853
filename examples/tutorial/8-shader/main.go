// Step 8: a shader of one's own. Run it with -dev, and edit stripes.frag.
package main

import (
	"embed"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

//go:embed stripes.frag
var files embed.FS

func main() {
	stripes, err := scene.LoadShader(files, "stripes.frag")
	if err != nil {
		log.Fatal(err)
	}
	red := scene.RGB(0xe02838)
	stripes.SetVec3("uStripe", red.Linear().Vec3()) // lighting works on linear colour

	s := scene.New()
	s.Camera.Distance = 2

	ball := s.Add(scene.Sphere())
	ball.SetMaterial(&scene.Material{Shader: stripes, Roughness: 0.3})

	ground := s.Add(scene.Cylinder())
	ground.SetColor(scene.RGB(0x3c6488))
	ground.SetPosition(mgl32.Vec3{0, -0.5, 0})
	ground.SetScale(mgl32.Vec3{2, 0.02, 2})

	engine.Main(engine.Game{Scene: s, Frame: engine.Orbit})
}
