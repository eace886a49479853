package soak

// #include <malloc.h>
import "C"

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
	"time"
)

var length = flag.Duration("soak", 0, "go on for this long, rather than for a few rounds")

// Usage is how much of each resource a process holds, by name.
type Usage map[string]int

// Measure collects the garbage of this process, and returns what it still holds. Resident memory is also given
// by its owners, so that a rise can be traced: Go's runtime, and the C heap of the driver and ALSA.
func Measure() (Usage, error) {
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	inC := C.mallinfo2()

	open, err := os.ReadDir("/proc/self/fd")
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return nil, err
	}
	var pages, resident, ofFiles int
	if _, err := fmt.Sscan(string(text), &pages, &resident, &ofFiles); err != nil {
		return nil, err
	}

	const kib = 1024
	return Usage{
		"heap KiB":              int(stats.HeapAlloc / kib),
		"resident KiB":          resident * os.Getpagesize() / kib,
		"resident of files KiB": ofFiles * os.Getpagesize() / kib,
		"Go's memory KiB":       int((stats.Sys - stats.HeapReleased) / kib),
		"C heap in use KiB":     int((inC.uordblks + inC.hblkhd) / kib),
		"goroutines":            runtime.NumGoroutine(),
		"open files":            len(open),
	}, nil
}

// Run repeats a round of abuse for as long as -soak says, and fails if any usage after a round has grown.
func Run(t *testing.T, round func() Usage) {
	t.Helper()
	const leastRounds = 6
	history := map[string][]int{}
	start := time.Now()
	for rounds := 0; rounds < leastRounds || time.Since(start) < *length; rounds++ {
		for name, value := range round() {
			history[name] = append(history[name], value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(history)) {
		checkSteady(t, name, history[name])
	}
}

// checkSteady fails if all of the last third of the values lies well above the rest.
func checkSteady(t *testing.T, name string, values []int) {
	t.Helper()
	third := len(values) / 3
	early, middle, late := values[:third], values[third:2*third], values[2*third:]
	span := func(part []int) string { return fmt.Sprintf("%d-%d", slices.Min(part), slices.Max(part)) }
	t.Logf("%s by thirds of %d rounds: %s, %s, %s", name, len(values), span(early), span(middle), span(late))

	// The driver's caches take a while to fill, so a few rounds can only show a gross leak.
	most := slices.Max(values[:2*third])
	slack := most / min(third+1, 20)
	if slices.Min(late) > most+slack {
		t.Errorf("%s grew", name)
	}
}
