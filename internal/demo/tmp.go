package demo

import "github.com/takt-engine/takt/engine"

func Named(name string, count int) engine.Game {
	return map[string]func(int) engine.Game{"empty": empty, "marker": marker, "sprites": sprites, "cubes": cubes}[name](count)
}
