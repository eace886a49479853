// This is a meadow to walk about in. The game itself is in package game.
package main

import (
	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/examples/starters/3d/game"
)

func main() {
	world := game.New()
	engine.Main(world.Game())
}
