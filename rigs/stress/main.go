// Stress holds a scene for each way that a game can be heavy, written with the public API. Its
// benchmarks time them all, and bench/run times the program beside the peers.
package main

import (
	"flag"
	"fmt"

	"github.com/takt-engine/takt/engine"
)

// A load fills a scene with count things, and returns what each tick does to them.
type load func(t *engine.Tick, count int) func(*engine.Tick)

// loads has each with a usual count. The benchmarks also take ten times that.
var loads = []struct {
	name  string
	usual int
	load  load
}{
	{"sprites", 100_000, crowd{}.load}, {"interleaved", 100_000, crowd{images: 64}.load}, {"churn", 100_000, crowd{churn: true}.load},
	{"rotated", 10_000, crowd{rotated: true}.load}, {"animated", 10_000, crowd{images: 8, animated: true}.load},
	{"y-sorted", 10_000, crowd{sorted: true}.load}, {"off-screen", 10_000, crowd{spread: 10}.load},
	{"labels", 1000, crowd{labelled: true}.load}, {"counters", 100, crowd{labelled: true, counting: true}.load}, {"tiles", 410, tileMap},
	{"cubes", 20_000, swarm{}.load}, {"drifting", 20_000, swarm{drifting: true}.load},
	{"still", 20_000, swarm{still: true}.load}, {"orbited", 20_000, swarm{still: true, orbited: true}.load},
	{"spawning", 2000, swarm{churn: true}.load}, {"meshes", 1000, swarm{distinct: true}.load},
	{"chain", 1000, swarm{depth: 100}.load}, {"deep", 1000, swarm{depth: 1 << 30}.load}, {"wide", 1000, swarm{wide: true}.load},
	{"glass", 1000, swarm{glass: true}.load}, {"shadows", 1000, swarm{shadows: true}.load},
	{"lights", 100, lights}, {"skinned", 200, skinned},
}

func game(fill load, count int) engine.Game {
	var update func(*engine.Tick)
	return engine.Game{
		Start:  func(t *engine.Tick) error { update = fill(t, count); return nil },
		Update: func(t *engine.Tick) error { update(t); return nil },
	}
}

func main() {
	name, count := flag.String("scene", "", "which load"), flag.Int("count", 1000, "how many things")
	engine.Main(engine.Game{Config: engine.Config{Summary: true}, Start: func(t *engine.Tick) error {
		for _, l := range loads {
			if l.name == *name {
				t.Switch(game(l.load, *count))
				return nil
			}
		}
		return fmt.Errorf("there is no load %q", *name)
	}})
}
