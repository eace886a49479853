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
	{name: "sprites", usual: 100_000, load: crowd{}.load},
	{name: "interleaved", usual: 100_000, load: crowd{images: 64}.load},
	{name: "churn", usual: 100_000, load: crowd{churn: true}.load},
	{name: "blended", usual: 100_000, load: crowd{blended: true}.load},
	{name: "circles", usual: 100_000, load: crowd{circles: true}.load},
	{name: "carrying", usual: 10_000, load: crowd{carrying: true, rotated: true}.load},
	{name: "rotated", usual: 10_000, load: crowd{rotated: true}.load},
	{name: "animated", usual: 10_000, load: crowd{images: 8, animated: true}.load},
	{name: "y-sorted", usual: 10_000, load: crowd{sorted: true}.load},
	{name: "off-screen", usual: 10_000, load: crowd{spread: 10}.load},
	{name: "labels", usual: 1000, load: crowd{labelled: true}.load},
	{name: "counters", usual: 100, load: crowd{labelled: true, counting: true}.load},
	{name: "zoomed", usual: 1000, load: zoomed},
	{name: "film", usual: 1920 * 1080 / 10, load: film},
	{name: "gallery", usual: 500, load: gallery},
	{name: "released", usual: 2000, load: released},
	{name: "tiles", usual: 410, load: tileMap},
	{name: "digging", usual: 100, load: digging},
	{name: "particles", usual: 10_000, load: particles},
	{name: "layers", usual: 30, load: layers},
	{name: "typing", usual: 100, load: typing},
	{name: "polygons", usual: 1000, load: polygons},
	{name: "reshaped", usual: 100, load: reshaped},
	{name: "graph", usual: 1000, load: graph},
	{name: "panels", usual: 1000, load: panels},
	{name: "hit-boxes", usual: 1000, load: hitBoxes},
	{name: "humming", usual: 200, load: humming},
	{name: "tweaks", usual: 25, load: tweaks},

	{name: "cubes", usual: 20_000, load: swarm{}.load},
	{name: "drifting", usual: 20_000, load: swarm{drifting: true}.load},
	{name: "still", usual: 20_000, load: swarm{still: true}.load},
	{name: "orbited", usual: 20_000, load: swarm{still: true, orbited: true}.load},
	{name: "spawning", usual: 2000, load: swarm{churn: true}.load},
	{name: "meshes", usual: 1000, load: swarm{distinct: true}.load},
	{name: "chain", usual: 1000, load: swarm{depth: 100}.load},
	{name: "deep", usual: 1000, load: swarm{depth: 1 << 30}.load},
	{name: "wide", usual: 1000, load: swarm{wide: true}.load},
	{name: "glass", usual: 1000, load: swarm{glass: true}.load},
	{name: "shadows", usual: 1000, load: swarm{shadows: true}.load},
	{name: "views", usual: 2000, load: inViews(16, swarm{drifting: true}.load)},
	{name: "split-tiles", usual: 410, load: inViews(4, tileMap)},
	{name: "lights", usual: 100, load: lights},
	{name: "smalllights", usual: 256, load: smallLights},
	{name: "skinned", usual: 200, load: skinned},
	{name: "morphs", usual: 200, load: morphs},
	{name: "recruits", usual: 200, load: recruits},
	{name: "glowing", usual: 300, load: glowing},
	{name: "textured", usual: 300, load: textured},
	{name: "uniforms", usual: 300, load: uniforms},
	{name: "smoke", usual: 2000, load: smoke},
	{name: "cloth", usual: 10_000, load: cloth},
	{name: "wire-boxes", usual: 1000, load: wireBoxes},
	{name: "name-tags", usual: 200, load: nameTags},
	{name: "canvases", usual: 8, load: canvases},
}

func game(fill load, count int) engine.Game {
	var update func(*engine.Tick)
	return engine.Game{
		Start: func(t *engine.Tick) error {
			update = fill(t, count)
			return nil
		},
		Update: func(t *engine.Tick) error {
			update(t)
			return nil
		},
	}
}

func main() {
	name := flag.String("scene", "", "which load")
	count := flag.Int("count", 1000, "how many things")

	start := func(t *engine.Tick) error { // the flags are parsed by then
		for _, l := range loads {
			if l.name == *name {
				t.Switch(game(l.load, *count))
				return nil
			}
		}
		return fmt.Errorf("there is no load %q", *name)
	}
	engine.Main(engine.Game{Start: start, Config: engine.Config{Summary: true}})
}
