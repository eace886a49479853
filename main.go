package main

import (
	"flag"
	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/internal/demo"
)

func main() {
	n := flag.String("scene", "", "")
	c := flag.Int("count", 0, "")
	engine.Main(engine.Game{Config: engine.Config{Summary: true}, Start: func(t *engine.Tick) error { t.Switch(demo.Named(*n, *c)); return nil }})
}
