// This is a small platformer. The game itself is in package game.
package main

import (
	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/examples/starters/2d/game"
)

func main() { engine.Main(game.New().Game()) }
