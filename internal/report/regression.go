package report

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

const (
	blocks      = 10                    // into which a lone run is cut, to see how much it wanders
	confidence  = 3                     // standard errors that a change must pass to be believed
	leastChange = 20 * time.Microsecond // a smaller one is lost in what a clock and a cache do
)

// A measure is one percentile of something that frames have.
type measure struct {
	name  string
	share float64
	least float64 // the share of a frame below which a change is put down to the driver
	of    func(*timing.Frame) (value time.Duration, has bool)
}

var measures = []measure{
	{"frame p50", 0.5, 0, func(f *timing.Frame) (time.Duration, bool) { return f.Interval, true }},
	{"frame p99", 0.99, 0, func(f *timing.Frame) (time.Duration, bool) { return f.Interval, true }},
	{"input p50", 0.5, 0.02, func(f *timing.Frame) (time.Duration, bool) { return f.Input, true }},
	{"update p50, a tick", 0.5, 0, func(f *timing.Frame) (time.Duration, bool) {
		return f.Update / time.Duration(max(f.Ticks, 1)), f.Ticks > 0
	}},
	{"render p50", 0.5, 0.02, func(f *timing.Frame) (time.Duration, bool) { return f.Render, true }},
	{"gpu p50", 0.5, 0.02, func(f *timing.Frame) (time.Duration, bool) { return f.GPU, f.GPU != timing.Absent }},
}

// checkRegression fails runs that are slower than the baselines both by more than limit and by
// more than the spread of the runs explains.
func checkRegression(out io.Writer, baselines, runs []run, limit float64) error {
	all := slices.Concat(baselines, runs)
	var unlike []string
	for _, name := range differences(all) {
		if name != "load" && name != "title" { // -load stands for a slower game, to try the gate with
			unlike = append(unlike, describe(all, name))
		}
	}
	if len(unlike) > 0 {
		return fmt.Errorf("the runs cannot be compared, since their renderer or settings differ: %s", strings.Join(unlike, "; "))
	}
	for _, r := range all {
		if len(measures[0].values(r)) == 0 {
			return fmt.Errorf("%s cannot be compared: the run has no frames", r.Path)
		}
	}
	var slower []error
	frame, _, _ := measures[0].estimate(baselines)
	for _, m := range measures {
		before, beforeError, had := m.estimate(baselines)
		after, afterError, has := m.estimate(runs)
		noise := max(confidence*math.Hypot(beforeError, afterError), float64(leastChange), m.least*frame)
		line := fmt.Sprintf("%s went from %s to %s ms%s",
			m.name, timing.Millis(time.Duration(before)), timing.Millis(time.Duration(after)), change(before, after, false))
		switch {
		case !had:
		case !has:
			slower = append(slower, fmt.Errorf("%s is absent, but the baseline has it", m.name))
		case after-before <= limit*before:
			fmt.Fprintln(out, line)
		case after-before <= noise:
			fmt.Fprintf(out, "%s, within the noise of %s ms\n", line, timing.Millis(time.Duration(noise)))
		default:
			slower = append(slower, fmt.Errorf("%s, a regression of more than %.4g %%", line, 100*limit))
		}
	}
	return errors.Join(slower...)
}

func (m measure) values(r run) (values []time.Duration) {
	for i := range r.Frames {
		if value, has := m.of(&r.Frames[i]); has && r.Frames[i].Counts() {
			values = append(values, value)
		}
	}
	return values
}

func (m measure) percentile(values []time.Duration) float64 {
	return float64(slices.Sorted(slices.Values(values))[int(math.Ceil(m.share*float64(len(values))))-1])
}

// estimate returns the measure over some runs, and its standard error.
func (m measure) estimate(runs []run) (value, standardError float64, has bool) {
	var samples []float64
	var values []time.Duration
	for _, r := range runs {
		if values = m.values(r); len(values) == 0 {
			return 0, 0, false
		}
		samples = append(samples, m.percentile(values))
	}
	if value, standardError = meanAndError(samples); len(runs) > 1 {
		return value, standardError, true
	}
	samples = samples[:0]
	for block := range slices.Chunk(values, (len(values)+blocks-1)/blocks) {
		samples = append(samples, m.percentile(block))
	}
	// A lone run's worst frames are often one disturbance, which only a second run can tell.
	if _, standardError = meanAndError(samples); m.share > 0.5 {
		standardError *= math.Sqrt(blocks) / 2
	}
	return value, standardError, true
}

func meanAndError(samples []float64) (mean, standardError float64) {
	n, squares := float64(len(samples)), 0.0
	for _, sample := range samples {
		mean += sample / n
	}
	for _, sample := range samples {
		squares += (sample - mean) * (sample - mean)
	}
	return mean, math.Sqrt(squares / max(n-1, 1) / n)
}
