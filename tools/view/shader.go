package view

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
)

// shader fills the window with a fragment shader, or shows one for meshes, sprites or effects on a ball.
func shader(path string, o *options) (*exhibit, error) {
	loaded, err := scene.LoadShader(files.Split(path))
	if err != nil {
		return nil, err
	}
	includes := func(name string) bool { return slices.Contains(private.Of(loaded).Fragment.Files(), name) }
	if includes("takt/shadertoy.glsl") {
		return shadertoy(loaded, o.channels)
	}

	s := scene.New()
	s.Camera.Distance = 1.5
	switch {
	case includes("takt/surface.glsl"):
		s.Add(scene.Sphere()).SetMaterial(&scene.Material{Shader: loaded, Roughness: 0.5})
		return balls(s, ballShaderKind, o), nil
	case includes("takt/effect.glsl"):
		s.Add(scene.Sphere())
		s.Effects = []*scene.Effect{{Shader: loaded}}
		return balls(s, ballShaderKind, o), nil
	case includes("takt/sprite.glsl"):
		s.Size = mgl32.Vec2{100, 100}
		s.World.Shader = loaded
		s.World.AddCircle(mgl32.Vec2{50, 50}, 40, scene.White)
	default:
		s.Background = scene.Black
		s.Passes = []*scene.Shader{loaded}
	}
	return &exhibit{Game: engine.Game{Scene: s, Frame: engine.Orbit}, kind: shaderKind}, nil
}
