package timing

import (
	"math"
	"slices"
	"time"

	"github.com/HdrHistogram/hdrhistogram-go"
)

// Stats describes one figure over a run. Percentiles are by nearest rank, within 0.1 %; the mean
// and the maximum are exact. A Count of zero means that the figure is absent.
type Stats struct {
	Count int64         `json:"count"`
	Mean  time.Duration `json:"mean_ns"`
	P50   time.Duration `json:"p50_ns"`
	P90   time.Duration `json:"p90_ns"`
	P99   time.Duration `json:"p99_ns"`
	P999  time.Duration `json:"p99_9_ns"`
	Max   time.Duration `json:"max_ns"`
}

// The top of a histogram's range, and its precision.
const (
	longest           = time.Hour
	significantDigits = 3
)

// A series holds any number of durations in constant memory.
type series struct {
	histogram *hdrhistogram.Histogram
	sum, max  time.Duration
}

func newSeries() series {
	return series{histogram: hdrhistogram.New(1, int64(longest), significantDigits)}
}

func (s *series) add(d time.Duration) {
	s.sum += d
	s.max = max(s.max, d)
	_ = s.histogram.RecordValue(int64(min(max(d, 0), longest))) // fails only out of range
}

func (s *series) stats() Stats {
	count := s.histogram.TotalCount()
	if count == 0 {
		return Stats{}
	}
	at := func(perMille int64) time.Duration {
		rank := (count*perMille + 999) / 1000 // rounded up
		percent := 100 * float64(rank) / float64(count)
		return min(time.Duration(s.histogram.ValueAtPercentile(percent)), s.max)
	}
	return Stats{
		Count: count,
		Mean:  s.sum / time.Duration(count),
		P50:   at(500),
		P90:   at(900),
		P99:   at(990),
		P999:  at(999),
		Max:   s.max,
	}
}

// low returns the rate at which the slowest share of the frames ran, taken together.
func (s *series) low(share float64) float64 {
	wanted := int64(math.Ceil(float64(s.histogram.TotalCount()) * share))
	if wanted == 0 || s.max == 0 {
		return 0
	}
	left := wanted
	var sum time.Duration
	for _, bar := range slices.Backward(s.histogram.Distribution()) {
		taken := min(bar.Count, left)
		sum += time.Duration(taken) * min(time.Duration(bar.To), s.max)
		left -= taken
	}
	return float64(wanted) / sum.Seconds()
}

// totals is everything that the summary needs, for all frames.
type totals struct {
	interval  series
	phases    [Phases]series
	gpu       series
	latency   series
	toScreen  series
	blendLag  series
	wakeLate  series
	pacing    series
	animation series

	frames    int64
	ticks     int64
	missed    int64
	gcs       int64
	drawCalls int64
	hitches   int64
	discarded int64

	dropped   time.Duration
	minimised time.Duration
	source    Source
}

func newTotals() totals {
	t := totals{
		interval:  newSeries(),
		gpu:       newSeries(),
		latency:   newSeries(),
		toScreen:  newSeries(),
		blendLag:  newSeries(),
		wakeLate:  newSeries(),
		pacing:    newSeries(),
		animation: newSeries(),
	}
	for p := range t.phases {
		t.phases[p] = newSeries()
	}
	return t
}

func (t *totals) add(f *Frame) {
	t.ticks += int64(f.Ticks)
	t.gcs += int64(f.GCs)
	t.dropped += f.Dropped
	if f.Minimised {
		t.minimised += f.Interval
		return
	}

	t.frames++
	t.drawCalls += int64(f.DrawCalls)
	if f.First {
		return
	}

	t.interval.add(f.Interval)
	t.latency.add(f.Latency)
	t.wakeLate.add(f.WakeLate)
	t.blendLag.add(f.BlendLag)
	t.addToScreen(f)
	if !f.Pending {
		t.addErrors(f)
	}
	if f.GPU != Absent {
		t.gpu.add(f.GPU)
	}
	for p := range t.phases {
		t.phases[p].add(f.Phase(Phase(p)))
	}
}

func (t *totals) addErrors(f *Frame) {
	t.missed += int64(f.Missed)
	t.animation.add(f.AnimationError.Abs())
	if f.Target > 0 {
		t.pacing.add(f.PacingError.Abs())
	}
}

func (t *totals) addToScreen(f *Frame) {
	switch {
	case f.Discarded:
		t.discarded++
	case f.ToScreen > 0:
		t.toScreen.add(f.ToScreen)
	default:
		return
	}
	if f.Reported && t.source != Inferred { // one inferred frame makes the whole less than reported
		t.source = Reported
	} else {
		t.source = Inferred
	}
}
