package bench

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/takt-engine/takt/loop"
)

// A workload is one row of the table.
type workload struct {
	name   string
	args   []string
	noDraw bool // Mesa takes every call and draws nothing, which leaves the engine's own cost
}

func workloads(count int) []workload {
	const (
		still    = "-scene empty -size 320x240 -vsync=false -fps "
		uncapped = " -size 1280x720 -loop simple -vsync=false -count "
	)
	sprites := strings.Fields("-scene sprites" + uncapped + strconv.Itoa(cmp.Or(count, 100_000)))
	cubes := strings.Fields("-scene cubes" + uncapped + strconv.Itoa(cmp.Or(count, 20_000)))
	return []workload{
		{name: "pacing/hz=60", args: strings.Fields(still + "60")},
		{name: "pacing/hz=144", args: strings.Fields(still + "144")},
		{name: "pacing/hz=240", args: strings.Fields(still + "240")},
		{name: "uneven", args: strings.Fields(still + "60 -load 1ms-5ms")},
		{name: "motion", args: strings.Fields("-scene marker -size 1280x64")},
		{name: "response", args: strings.Fields("-scene steer -size 1280x64")},
		{name: "sprites/cost=whole", args: sprites},
		{name: "sprites/cost=engine", args: sprites, noDraw: true},
		{name: "cubes/cost=whole", args: cubes},
		{name: "cubes/cost=engine", args: cubes, noDraw: true},
	}
}

// workloadsNamed returns those whose names start with the given ones, or all if none is given.
func workloadsNamed(names []string, count int) ([]workload, error) {
	all := workloads(count)
	if len(names) == 0 {
		return all, nil
	}

	var chosen []workload
	for _, name := range names {
		before := len(chosen)
		for _, w := range all {
			if strings.HasPrefix(w.name+"/", strings.ToLower(name)+"/") {
				chosen = append(chosen, w)
			}
		}
		if len(chosen) == before {
			const known = "pacing, uneven, motion, response, sprites, cubes"
			return nil, fmt.Errorf("unknown workload %q: choose from %s", name, known)
		}
	}
	return chosen, nil
}

// inEachLoop returns a copy of each workload for each loop.
func inEachLoop(chosen []workload, styles ...loop.Style) []workload {
	var varied []workload
	for _, w := range chosen {
		for _, style := range styles {
			varied = append(varied, workload{
				name:   w.name + "/loop=" + style.Name,
				args:   slices.Concat(w.args, []string{"-loop", style.Name}),
				noDraw: w.noDraw,
			})
		}
	}
	return varied
}
