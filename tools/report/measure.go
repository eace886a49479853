package report

import (
	"math"
	"slices"
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

// A measure is one statistic of something that frames have.
type measure struct {
	name  string
	of    func(*timing.Frame) (value time.Duration, has bool)
	tail  func(values []float64) float64 // a statistic that a few frames can decide; nil for the median
	least float64                        // the share of a frame below which a change is put down to the driver
}

// driverShare is the least for what calls the driver.
const driverShare = 0.02

var (
	frameMedian = measure{name: "frame p50", of: interval}

	measures = []measure{
		frameMedian,
		{name: "frame p99", of: interval, tail: func(values []float64) float64 { return percentile(values, 0.99) }},
		{name: "frame mean", of: interval, tail: mean}, // which alone sees a rare freeze
		{name: "input p50", of: inputTime, least: driverShare},
		{name: "update p50, a tick", of: tickTime},
		{name: "render p50", of: renderTime, least: driverShare},
		{name: "gpu p50", of: gpuTime, least: driverShare},
	}
)

func interval(f *timing.Frame) (time.Duration, bool)   { return f.Interval, true }
func inputTime(f *timing.Frame) (time.Duration, bool)  { return f.Input, true }
func renderTime(f *timing.Frame) (time.Duration, bool) { return f.Render, true }
func gpuTime(f *timing.Frame) (time.Duration, bool)    { return f.GPU, f.GPU != timing.Absent }

func tickTime(f *timing.Frame) (time.Duration, bool) {
	return f.Update / time.Duration(max(f.Ticks, 1)), f.Ticks > 0
}

// values returns what the run's frames have, in nanoseconds and in their order.
func (m measure) values(r run) (values []float64) {
	for i := range r.Frames {
		if value, has := m.of(&r.Frames[i]); has && r.Frames[i].Counts() {
			values = append(values, float64(value))
		}
	}
	return values
}

func (m measure) statistic(values []float64) float64 {
	if m.tail != nil {
		return m.tail(values)
	}
	return percentile(values, 0.5)
}

// ofEach returns the measure of each run, or nil if one of them lacks it.
func (m measure) ofEach(runs []run) (each []float64) {
	for _, r := range runs {
		values := m.values(r)
		if len(values) == 0 {
			return nil
		}
		each = append(each, m.statistic(values))
	}
	return each
}

// growthByPart cuts two runs into as many parts, and returns how the measure differs in each. Parts are
// compared in pairs so that a workload which varies in the same way in both is not taken for noise.
func (m measure) growthByPart(before, after run, parts int) (growth []float64) {
	from := m.values(before)
	to := m.values(after)
	parts = min(parts, len(from), len(to))
	part := func(values []float64, i int) float64 {
		start := i * len(values) / parts
		end := (i + 1) * len(values) / parts
		return m.statistic(values[start:end])
	}
	for i := range parts {
		growth = append(growth, part(to, i)-part(from, i))
	}
	return growth
}

func percentile(values []float64, share float64) float64 {
	return nearestRank(slices.Sorted(slices.Values(values)), share)
}

// nearestRank returns the least value that has that share of them at or below it.
func nearestRank(sorted []float64, share float64) float64 {
	rank := int(math.Ceil(share * float64(len(sorted))))
	return sorted[max(rank, 1)-1]
}

func mean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}

// standardError is that of the mean. It is zero for a single value.
func standardError(values []float64) float64 {
	center := mean(values)
	squares := 0.0
	for _, value := range values {
		squares += (value - center) * (value - center)
	}
	n := float64(len(values))
	variance := squares / max(n-1, 1)
	return math.Sqrt(variance / n)
}
