package main

import (
	"testing"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/scene"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func TestTheCometLightsUpTheRocksThatItTouches(t *testing.T) {
	game := newGame()
	game.Config.Window.Width = 640
	game.Config.Window.Height = 300
	play := enginetest.Start(t, game)

	lit := map[scene.Sprite]bool{}
	for tick := range 640 {
		play.Run(1)
		now := 0
		for sprite := range game.Scene.World.All() {
			if sprite.Color() == coral && sprite.Position().Y() > 150 {
				lit[sprite] = true
				now++
			}
		}
		if now > 1 {
			t.Fatalf("%d rocks are lit at once", now)
		}
		if tick == 192 && enginetest.Updating() {
			play.Golden("../../docs/shapes.png")
		}
	}
	if len(lit) < 6 {
		t.Errorf("only %d rocks lit up in a lap", len(lit))
	}
}
