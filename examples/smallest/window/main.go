// Window is the smallest program: an empty window, with the engine's loop and flags.
package main

import "github.com/takt-engine/takt/engine"

func main() {
	engine.Main(engine.Game{})
}
