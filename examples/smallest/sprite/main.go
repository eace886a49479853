package main

import (
	"os"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

func main() {
	var hero scene.Sprite
	engine.Main(engine.Game{Start: func(t *engine.Tick) error {
		picture, err := scene.LoadImage(os.DirFS("."), "hero.png")
		if err == nil {
			hero = t.Scene.World.Add(picture).SetPosition(t.View.Mul(0.5))
		}
		return err
	}, Update: func(t *engine.Tick) error {
		hero.Move(t.Input.Direction().Mul(200 * t.Dt))
		return nil
	}})
}
