package main

import "github.com/takt-engine/takt/engine"

func main() { engine.Main(engine.Game{}) }
