// Hello is a game: clear a wall of bricks with a ball and a paddle.
package main

import "github.com/takt-engine/takt/engine"

func main() {
	engine.Main(newGame().forEngine())
}
