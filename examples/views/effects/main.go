// Effects adds fog and a bloom to a park at dusk. A drag or the arrows turn the camera.
package main

import (
	"embed"
	"errors"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/examples/views/park"
	"github.com/takt-engine/takt/scene"
)

//go:embed *.frag
var files embed.FS

const halfHiddenAt = 18 // the distance at which the fog hides half of a thing

var fogColor = scene.RGB(0x484c80)

func main() {
	game, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	engine.Main(game)
}

func newGame() (engine.Game, error) {
	fog, fogErr := scene.LoadShader(files, "fog.frag")
	bright, brightErr := scene.LoadShader(files, "bright.frag")
	blur, blurErr := scene.LoadShader(files, "blur.frag")
	combine, combineErr := scene.LoadShader(files, "combine.frag")
	if err := errors.Join(fogErr, brightErr, blurErr, combineErr); err != nil {
		return engine.Game{}, err
	}
	s := park.New()
	park.Dusk(s)
	robot := park.AddRobot(s, scene.RGB(0xe84838))
	robot.SetPosition(mgl32.Vec3{-park.PathRadius, 0, 0})

	s.Background = fogColor // a smoothed edge has one depth, so any other colour would show as a fringe
	fog.SetVec3("uFogColor", fogColor.Linear().Vec3())
	fog.SetFloat("uHalfHiddenAt", halfHiddenAt)

	// At a quarter of the size, a blur has a sixteenth of the pixels and reaches four times as far.
	across := &scene.Effect{Shader: blur, Scale: 0.25}
	across.Uniforms.SetVec2("uDirection", mgl32.Vec2{1, 0})
	down := &scene.Effect{Shader: blur, Scale: 0.25}
	down.Uniforms.SetVec2("uDirection", mgl32.Vec2{0, 1})

	s.Effects = []*scene.Effect{
		{Shader: fog},
		{Shader: bright, Scale: 0.5}, // halving twice skips no pixel, so small lights do not flicker
		across,
		down,
		{Shader: combine},
	}

	// Layers are drawn after the effects, and stay sharp.
	s.Screen.AddText("Lamps lit: 6", scene.TextStyle{Size: 22, Shadow: true}).At(mgl32.Vec2{14, 10})

	return engine.Game{Scene: s, Frame: engine.Orbit, Update: func(t *engine.Tick) error {
		robot.Walk(mgl32.Vec2{}, t.Dt)
		return nil
	}}, nil
}
