// Lightmask lights a 2D level at night with fires and a lantern. The arrows steer.
package main

import (
	"embed"
	"log"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/examples/views/island"
	"github.com/takt-engine/takt/scene"
)

//go:embed *.frag
var files embed.FS

const (
	lightTag scene.Tags = 1

	lanternRadius = 44
	fireRadius    = 36
)

var (
	moonlight    = scene.RGB(0x303c68)
	lanternColor = scene.RGB(0xd0c090)
	fireColor    = scene.RGB(0xff9030)
)

func main() {
	game, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	engine.Main(game)
}

func newGame() (engine.Game, error) {
	glow, err := scene.LoadShader(files, "glow.frag")
	if err != nil {
		return engine.Game{}, err
	}
	multiply, err := scene.LoadShader(files, "multiply.frag")
	if err != nil {
		return engine.Game{}, err
	}
	level := island.New()
	s := level.Scene

	// Lights are sprites, in a layer that the player never sees as it is.
	lights := s.AddLayer(1)
	lights.Tags = lightTag
	lights.Shader = glow
	s.Omit = lightTag
	lantern := lights.AddCircle(level.Hero.Position(), lanternRadius, lanternColor).SetBlend(scene.Additive)
	var flames []scene.Sprite
	for _, fire := range level.Fires {
		flames = append(flames, lights.AddCircle(fire.Position(), fireRadius, fireColor).SetBlend(scene.Additive))
	}

	// Through keeps the mask in line with the world. Light is soft, so half the resolution is enough.
	mask := s.AddView(s)
	mask.Canvas = s.NewCanvas(scene.CanvasConfig{Resolution: 0.5})
	mask.Through = &s.View
	mask.Only = lightTag
	mask.Background = moonlight

	// An effect belongs to its view, so the Screen layer stays bright.
	multiply.SetImage("uLight", mask.Canvas.Image)
	s.Effects = []*scene.Effect{{Shader: multiply, OverLayers: true}}
	s.Screen.AddText("Night 3", scene.TextStyle{Size: 24, Shadow: true}).At(mgl32.Vec2{14, 10})

	return engine.Game{Scene: s, Update: func(t *engine.Tick) error {
		level.Walk(t)
		lantern.SetPosition(level.Hero.Position())
		for i, flame := range flames {
			flicker := 0.9 + 0.1*math.Sin(9*t.Time+float64(i))
			flame.SetColor(fireColor.WithAlpha(float32(flicker)))
		}
		return nil
	}}, nil
}
