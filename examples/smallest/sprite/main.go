// Sprite is the smallest 2D program: an image that the arrow keys move. Run it in this folder.
package main

import (
	"os"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

const speed = 200 // pixels a second

func main() {
	var hero scene.Sprite

	start := func(t *engine.Tick) error {
		image, err := scene.LoadImage(os.DirFS("."), "hero.png")
		if err != nil {
			return err
		}
		middle := t.View.Mul(0.5)
		hero = t.Scene.World.Add(image).SetPosition(middle)
		return nil
	}
	update := func(t *engine.Tick) error {
		hero.Move(t.Input.Direction().Mul(speed * t.Dt))
		return nil
	}
	engine.Main(engine.Game{Start: start, Update: update})
}
