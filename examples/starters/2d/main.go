// This is a small platformer. The game itself is in package game.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/examples/starters/2d/game"
)

func main() {
	world := game.New()
	// With no config folder the game still plays, and forgets its best score.
	if folder, err := os.UserConfigDir(); err != nil {
		log.Printf("the best score will not be kept: %v", err)
	} else {
		world.BestFile = filepath.Join(folder, "takt-games", filepath.Base(os.Args[0]), "best.txt")
	}
	engine.Main(world.Game())
}
