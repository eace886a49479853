package main

import (
	"fmt"
	"slices"
	"strings"
)

// A workload is one thing that several programs do. Takt is the first of them.
type workload struct {
	name     string
	meter    string // the command that they run under; empty for the swap meter
	env      string
	refresh  float64 // of the simulated display, if there is one
	programs []string
	figures  []string // as the meter names them, and missed_percent
}

func workloads() []workload {
	return slices.Concat(pacing(), motion(), response(), compositor(), throughput())
}

func pacing() (all []workload) {
	const still = "takt -scene empty -size 320x240 -vsync=false -fps "
	for _, hz := range []string{"60", "144", "240"} {
		all = append(all, workload{
			name:     "pacing " + hz,
			env:      "SWAPMETER_TARGET_HZ=" + hz,
			programs: []string{still + hz, "sfml pacing " + hz},
			figures:  []string{"error_p90_us", "rate_error_ppm", "cpu_percent"},
		})
	}
	return append(all, workload{
		name:     "uneven",
		env:      "SWAPMETER_TARGET_HZ=60",
		programs: []string{still + "60 -load 1ms-5ms", "sfml uneven"},
		figures:  []string{"error_p90_us"},
	})
}

// A display is a simulated one, with the flags that Takt is given on it. The peers never have a load.
type display struct {
	hz    float64
	flags string
}

func (d display) workload(kind, scene string, peers ...string) workload {
	return workload{
		name:     strings.TrimSpace(fmt.Sprint(kind, " ", d.hz, " ", d.flags)),
		refresh:  d.hz,
		env:      fmt.Sprint("SWAPMETER_MARKER_SPEED=1200 SWAPMETER_VSYNC_HZ=", d.hz),
		programs: append([]string{"takt -size 1280x64 -scene " + scene + " " + d.flags}, peers...),
	}
}

func motion() (all []workload) {
	for _, d := range []display{
		{hz: 50},
		{hz: 59.94},
		{hz: 60},
		{hz: 60, flags: "-load 1ms-5ms"},
		{hz: 75},
		{hz: 144},
		{hz: 144, flags: "-tick 144"},
		{hz: 240},
	} {
		w := d.workload("motion", "marker", "sfml motion", "ebiten motion", "sdl motion")
		w.figures = []string{"judder_p99_ms"}
		all = append(all, w)
	}
	return all
}

func response() (all []workload) {
	for _, d := range []display{
		{hz: 60},
		{hz: 59.94},
		{hz: 60, flags: "-load 1ms-5ms"},
		{hz: 144},
		{hz: 144, flags: "-tick 144"},
	} {
		w := d.workload("response", "steer", "sdl steer", "ebiten steer")
		w.env += " SWAPMETER_PRESS=1 SWAPMETER_S=12" // for over 50 presses
		w.figures = []string{"response_mean_ms", "missed_percent"}
		all = append(all, w)
	}
	return all
}

func compositor() []workload {
	const (
		marker = "takt-wayland -scene marker -size 1280x64"
		env    = "SDL_VIDEODRIVER=wayland PRESENTMETER_S=10"
	)
	under := func(name string) string { return "presentmeter/compositor " + name + " 60 presentmeter/presentmeter" }
	all := []workload{{
		name:     "compositor mutter",
		meter:    under("mutter"),
		env:      env,
		programs: []string{marker, "sdl motion"},
		figures:  []string{"latency_p50_ms", "missed_percent"},
	}}
	for _, name := range []string{"mutter", "weston"} {
		for _, limit := range []string{" -fps 30", " -fps 20"} {
			all = append(all, workload{
				name:     "compositor " + name + limit,
				meter:    under(name),
				env:      env,
				programs: []string{marker + limit},
				figures:  []string{"fps"},
			})
		}
	}
	return all
}

func throughput() []workload {
	const (
		uncapped = " -size 1280x720 -loop simple -vsync=false"
		noDraw   = "GALLIUM_NOOP=1"
	)
	timed := func(name, env string, programs ...string) workload {
		return workload{name: name, env: env, programs: programs, figures: []string{"frame_p50_ms"}}
	}
	sprites := []string{
		"takt -scene sprites -count 100000" + uncapped,
		"sfml sprites 100000",
		"sfml sprites-kept 100000",
		"ebiten sprites 100000",
	}
	cubes := []string{"takt -scene cubes -count 20000" + uncapped, "osg cubes 20000"}
	meshes := func(count string) []string {
		return []string{"takt -scene meshes -count " + count + uncapped, "osg meshes " + count}
	}
	all := []workload{
		timed("sprites engine", noDraw, sprites...),
		timed("sprites whole", "", sprites...),
		timed("cubes engine", noDraw, cubes...),
		timed("cubes whole", "", cubes...),
		timed("meshes 1000 engine", noDraw, meshes("1000")...),
		timed("meshes 10000 engine", noDraw, meshes("10000")...),
		timed("meshes 1000 whole", "", meshes("1000")...),
	}
	for _, other := range []string{
		"ebiten rotated 10000", "ebiten labels 1000", "ebiten counters 100", "ebiten tiles 4096",
		"osg glass 10000", "osg chain 10000",
	} {
		words := strings.Fields(other)
		scene, count := words[1], words[2]
		stress := "stress -scene " + scene + " -count " + count + uncapped
		all = append(all, timed("other "+scene+" "+count, noDraw, stress, other))
	}
	return all
}
