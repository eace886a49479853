// Compare runs Takt and its peers in turn under an outside meter, and prints a table of medians.
// bench/run builds them all and then calls it.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

func main() {
	runs := flag.Int("runs", 5, "take the median of this many runs")
	flag.Parse()
	log.SetFlags(0)
	fmt.Println("| Workload | Figure | Takt | Peers, and how many times Takt's |\n|---|---|---|---|")
	for _, w := range workloads() {
		asksForIt := func(prefix string) bool { return strings.HasPrefix(w.name, prefix) }
		if flag.NArg() == 0 || slices.ContainsFunc(flag.Args(), asksForIt) {
			w.print(w.measureAll(max(*runs, 1)))
		}
	}
}

// A series is one figure of one program, which has a value for each run.
type series struct{ program, figure string }

// measureAll runs the programs in turn, so that a busy spell of the machine hits them all alike.
func (w workload) measureAll(runs int) map[series][]float64 {
	results := map[series][]float64{}
	for range runs {
		for _, program := range w.programs {
			for figure, value := range w.measure(program) {
				key := series{program: program, figure: figure}
				results[key] = append(results[key], value)
			}
		}
	}
	return results
}

// print prints a row for each figure.
func (w workload) print(results map[series][]float64) {
	for _, figure := range w.figures {
		own := results[series{program: w.programs[0], figure: figure}]
		var peers []string
		for _, program := range w.programs[1:] {
			theirs := results[series{program: program, figure: figure}]
			peers = append(peers, describePeer(program, theirs, own))
		}
		fmt.Printf("| %s | %s | %s | %s |\n", w.name, figure, round(median(own)), strings.Join(peers, ", "))
	}
}

// describePeer gives the ratio of the medians, and then the spread: the least and the greatest ratio of one round.
func describePeer(program string, theirs, own []float64) string {
	text := strings.Fields(program)[0]
	if strings.Contains(program, "-kept") {
		text += " kept"
	}
	text += " " + round(median(theirs))
	if len(own) == 0 || len(theirs) != len(own) || slices.Contains(own, 0) {
		return text
	}
	var ratios []float64
	for run := range own {
		ratios = append(ratios, theirs[run]/own[run])
	}
	ratio := median(theirs) / median(own)
	return fmt.Sprintf("%s (%.3g×, %.3g to %.3g)", text, ratio, slices.Min(ratios), slices.Max(ratios))
}

// measure runs one program under the meter, and returns its figures by name.
func (w workload) measure(program string) map[string]float64 {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	words := strings.Fields(cmp.Or(w.meter, "swapmeter/swapmeter") + " build/" + program)
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Env = append(os.Environ(), strings.Fields(w.env)...)
	out, err := command.CombinedOutput()
	cancel()

	line := regexp.MustCompile(`(?m)^(swap|present)meter .*`).Find(out)
	if line == nil {
		log.Fatalf("%s gave no figures (%v):\n%s", program, err, out)
	}
	figures := map[string]float64{}
	for _, pair := range strings.Fields(string(line)) {
		name, text, _ := strings.Cut(pair, "=")
		figures[name], _ = strconv.ParseFloat(text, 64)
	}

	if shown, composited := figures["shown"]; composited {
		figures["missed_percent"] = 100 * figures["long"] / shown
	} else if w.refresh != 0 {
		refreshes := math.Round(figures["frames"] / figures["fps"] * w.refresh)
		figures["missed_percent"] = 100 * (refreshes - figures["frames"]) / figures["frames"]
	}
	return figures
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

func round(value float64) string {
	if value >= 100 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.4g", value)
}
