// Compare runs Takt and its peers in turn under the outside meter, and prints a table of medians.
// bench/run builds them all and then calls it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A workload is one thing that several programs do. Takt is the first of them.
type workload struct {
	name     string
	env      string
	programs []string
	figures  []string // as the meter names them
}

func workloads() []workload {
	const (
		still  = "takt -scene empty -size 320x240 -vsync=false -fps "
		flat   = " -size 1280x720 -loop simple -vsync=false"
		noDraw = "GALLIUM_NOOP=1"
	)
	var all []workload
	for _, hz := range []string{"60", "144", "240"} {
		all = append(all, workload{"pacing " + hz, "SWAPMETER_TARGET_HZ=" + hz,
			[]string{still + hz, "sfml pacing " + hz}, []string{"error_p90_us", "rate_error_ppm", "cpu_percent"}})
	}
	all = append(all, workload{"uneven", "SWAPMETER_TARGET_HZ=60",
		[]string{still + "60 -load 1ms-5ms", "sfml uneven"}, []string{"error_p90_us"}})
	for _, hz := range []string{"50", "59.94", "75", "144", "240"} {
		all = append(all, workload{"motion " + hz, "SWAPMETER_MARKER_SPEED=1200 SWAPMETER_VSYNC_HZ=" + hz,
			[]string{"takt -scene marker -size 1280x64", "sfml motion", "ebiten motion"}, []string{"judder_p99_ms"}})
	}
	frame := []string{"frame_p50_ms"}
	sprites := []string{"takt -scene sprites -count 100000" + flat, "sfml sprites 100000", "sfml sprites-kept 100000", "ebiten sprites 100000"}
	cubes := []string{"takt -scene cubes -count 20000" + flat, "osg cubes 20000"}
	all = append(all, workload{"sprites engine", noDraw, sprites, frame}, workload{"sprites whole", "", sprites, frame},
		workload{"cubes engine", noDraw, cubes, frame}, workload{"cubes whole", "", cubes, frame})
	for _, other := range []string{
		"ebiten rotated 10000", "ebiten labels 1000", "ebiten counters 100", "ebiten tiles 4096",
		"osg meshes 1000", "osg glass 10000", "osg chain 10000",
	} {
		words := strings.Fields(other)
		all = append(all, workload{"other " + words[1] + " " + words[2], noDraw,
			[]string{"stress -scene " + words[1] + " -count " + words[2] + flat, other}, frame})
	}
	return all
}

func main() {
	runs := flag.Int("runs", 5, "take the median of this many runs")
	flag.Parse()
	log.SetFlags(0)
	fmt.Println("| Workload | Figure | Takt | Peers, and how many times Takt's |\n|---|---|---|---|")
	for _, w := range workloads() {
		if flag.NArg() > 0 && !slices.ContainsFunc(flag.Args(), func(start string) bool { return strings.HasPrefix(w.name, start) }) {
			continue
		}
		results := map[[2]string][]float64{}
		for range max(*runs, 1) {
			for _, program := range w.programs {
				for name, value := range measure(w.env, program) {
					results[[2]string{program, name}] = append(results[[2]string{program, name}], value)
				}
			}
		}
		for _, figure := range w.figures {
			own := median(results[[2]string{w.programs[0], figure}])
			var peers []string
			for _, program := range w.programs[1:] {
				theirs := median(results[[2]string{program, figure}])
				name := strings.Fields(program)[0]
				if strings.Contains(program, "-kept") {
					name += " kept"
				}
				peers = append(peers, fmt.Sprintf("%s %s (%.1f×)", name, round(theirs), theirs/own))
			}
			fmt.Printf("| %s | %s | %s | %s |\n", w.name, figure, round(own), strings.Join(peers, ", "))
		}
	}
}

func measure(env, program string) map[string]float64 {
	ctx, cancel := context.WithTimeout(context.Background(), 40*time.Second)
	command := exec.CommandContext(ctx, "swapmeter/swapmeter", strings.Fields("build/"+program)...)
	command.Env = append(os.Environ(), strings.Fields(env)...)
	out, err := command.CombinedOutput()
	cancel()
	_, line, found := strings.Cut(string(out), "swapmeter ")
	if !found {
		log.Fatalf("%s gave no figures (%v):\n%s", program, err, out)
	}
	figures := map[string]float64{}
	for _, pair := range strings.Fields(line) {
		name, text, _ := strings.Cut(pair, "=")
		figures[name], _ = strconv.ParseFloat(text, 64)
	}
	return figures
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func round(value float64) string {
	if value >= 100 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.3g", value)
}
