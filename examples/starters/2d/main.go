// This is a small platformer. The game itself is in package game.
package main

import (
	"os"
	"path/filepath"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/examples/starters/2d/game"
)

func main() {
	world := game.New()
	if folder, err := os.UserConfigDir(); err == nil {
		world.BestFile = filepath.Join(folder, "takt-games", filepath.Base(os.Args[0]), "best.txt")
	}
	engine.Main(world.Game())
}
