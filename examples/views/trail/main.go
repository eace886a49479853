// Trail has comets leave tails that fade. Hold the mouse button to draw them to the cursor.
package main

import (
	"embed"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

//go:embed fade.frag
var files embed.FS

const halfLife = 0.5 // seconds in which a tail loses half of its brightness

func main() {
	game, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	engine.Main(game)
}

func newGame() (engine.Game, error) {
	fade, err := scene.LoadShader(files, "fade.frag")
	if err != nil {
		return engine.Game{}, err
	}
	s := scene.New()
	s.Size = mgl32.Vec2{480, 300}
	addStars(s)

	// What leaves a tail has a scene to itself.
	space := scene.New()
	comets := addComets(space.World)

	// In 8 bits, a faint tail would round back to what it was in each frame, and never go.
	canvas := s.NewCanvas(scene.CanvasConfig{Float: true})
	view := s.AddView(space)
	view.Canvas = canvas
	view.Background = scene.Black.WithAlpha(0)
	s.World.Add(canvas.Image).SetOrigin(mgl32.Vec2{})

	// The pass reads the canvas that it draws into, and so gets it as the last frame left it.
	fade.SetImage("uBefore", canvas.Image)
	fade.SetFloat("uHalfLife", halfLife)
	view.Passes = []*scene.Shader{fade}

	return engine.Game{Scene: s, Update: comets.fly}, nil
}
