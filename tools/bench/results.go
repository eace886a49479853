package bench

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

// A result is one run after its warm-up.
type result struct {
	*timing.Report
	speed    float64       // game time over real time
	response time.Duration // zero if absent
}

type row struct {
	name string
	runs []result
}

// warmed sums up a run without its first frames.
func warmed(whole *timing.Report, warmUp time.Duration) result {
	recorder := timing.NewRecorder(0)
	var gained time.Duration // by game time on real time
	var frames []*timing.Frame
	for i := range whole.Frames {
		if f := &whole.Frames[i]; f.Start >= warmUp && f.Counts() {
			recorder.Add(f)
			frames = append(frames, f)
			gained += f.AnimationError
		}
	}

	report := recorder.Report()
	report.Renderer = whole.Renderer
	report.Summary.CPUShare = whole.Summary.CPUShare
	speed := 1 + float64(gained)/float64(max(report.Summary.Duration, 1))
	return result{Report: report, speed: speed, response: response(frames)}
}

// response returns the mean time from a key press, at any instant, until the screen shows one tick's
// worth of what it does. A press waits for the next frame that ticks, and then for that frame to be
// shown. The picture lags by its blend, and is further along by each tick after the first.
func response(frames []*timing.Frame) time.Duration {
	const tick = time.Second / 60 // of the workloads
	var sum, weights float64
	var last time.Duration
	for _, f := range frames {
		if f.Ticks == 0 {
			continue
		}
		polled := f.Start + f.Interval - f.Swap - f.Latency
		if gap := polled - last; last != 0 && f.ToScreen > 0 {
			delay := gap/2 + f.ToScreen + f.BlendLag - time.Duration(f.Ticks-1)*tick
			sum += float64(gap) * float64(delay) // a longer gap catches more presses
			weights += float64(gap)
		}
		last = polled
	}
	return time.Duration(sum / max(weights, 1))
}

// A column is one figure of a result. It is negative where that is absent.
type column struct {
	title, unit, format string
	of                  func(result) float64
}

func percentile(figure string, pick func(timing.Stats) time.Duration) func(result) float64 {
	return func(r result) float64 {
		if stats := r.Summary.Figures[figure]; stats.Count > 0 {
			return float64(pick(stats)) / float64(time.Millisecond)
		}
		return -1
	}
}

func p50(s timing.Stats) time.Duration { return s.P50 }
func p90(s timing.Stats) time.Duration { return s.P90 }
func p99(s timing.Stats) time.Duration { return s.P99 }

func responseMillis(r result) float64 {
	if r.response <= 0 {
		return -1
	}
	return float64(r.response) / float64(time.Millisecond)
}

var columns = []column{
	{title: "fps", unit: "frames/s", format: "%.1f", of: func(r result) float64 { return r.Summary.Rate }},
	{title: "p50", unit: "p50-ms", format: "%.3f", of: percentile("frame", p50)},
	{title: "p99", unit: "p99-ms", format: "%.3f", of: percentile("frame", p99)},
	{title: "pacing p90", unit: "pacing-p90-ms", format: "%.3f", of: percentile("pacing-error", p90)},
	{title: "judder p99", unit: "judder-p99-ms", format: "%.3f", of: percentile("animation-error", p99)},
	{title: "latency p90", unit: "latency-p90-ms", format: "%.3f", of: percentile("latency", p90)},
	{title: "response", unit: "response-ms", format: "%.1f", of: responseMillis},
	{title: "game speed", unit: "game-s/s", format: "%.2f", of: func(r result) float64 { return r.speed }},
	{title: "CPU %", unit: "cpu-%", format: "%.0f", of: func(r result) float64 { return 100 * r.Summary.CPUShare }},
}

// cell returns the median of the runs, as text.
func (c column) cell(runs []result) string {
	var values []float64
	for _, run := range runs {
		values = append(values, c.of(run))
	}
	slices.Sort(values)

	median := values[len(values)/2]
	if median < 0 {
		return "-"
	}
	return fmt.Sprintf(c.format, median)
}

func printTable(out io.Writer, rows []row) {
	first := rows[0].runs[0]
	fmt.Fprintf(out, "%s; %s\n", first.Machine, first.Renderer)
	if timing.Software(first.Renderer) {
		fmt.Fprintln(out, "This is a software renderer: "+
			"a whole frame is mostly its time, and cost=engine leaves that out.")
	}
	fmt.Fprintf(out, "The median of %d runs; times in ms. ", len(rows[0].runs))
	fmt.Fprintf(out, "Response is from a key to the screen, whose times are %s.\n\n",
		cmp.Or(first.Summary.Source, "unknown"))

	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "workload")
	for _, c := range columns {
		fmt.Fprint(table, "\t", c.title)
	}
	for _, r := range rows {
		fmt.Fprint(table, "\n", r.name)
		for _, c := range columns {
			fmt.Fprint(table, "\t", c.cell(r.runs))
		}
	}
	fmt.Fprintln(table)
	_ = table.Flush() // nothing can be done about a closed standard output
}

func printGo(out io.Writer, rows []row) {
	renderer := rows[0].runs[0].Renderer
	fmt.Fprintf(out, "goos: %s\ngoarch: %s\n", runtime.GOOS, runtime.GOARCH)
	fmt.Fprintf(out, "renderer: %s\nsoftware: %t\n", renderer, timing.Software(renderer))

	for _, r := range rows {
		name := "Benchmark" + strings.ToUpper(r.name[:1]) + r.name[1:]
		for _, run := range r.runs {
			frame := run.Summary.Figures["frame"]
			fmt.Fprintf(out, "%s\t%d\t%d ns/op", name, frame.Count, frame.Mean)
			for _, c := range columns {
				if value := c.of(run); value >= 0 {
					fmt.Fprintf(out, "\t%.6g %s", value, c.unit)
				}
			}
			fmt.Fprintln(out)
		}
	}
}
