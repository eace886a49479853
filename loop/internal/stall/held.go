package stall

import (
	"runtime"
	"runtime/metrics"
	"slices"
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

// Go cannot interrupt assembly, such as that of copy and bytes.IndexByte. A sample is then held up until that is over,
// and shows whatever came next.

const (
	longStop = 3 * time.Millisecond  // is far more than Go needs to stop goroutines that it can interrupt
	longTurn = 20 * time.Millisecond // and this is as long as it lets one keep a processor that is wanted
)

// stopTimes returns how long Go has needed to stop the world so far, other than to collect garbage.
func stopTimes() *metrics.Float64Histogram {
	stops := []metrics.Sample{{Name: "/sched/pauses/stopping/other:seconds"}}
	metrics.Read(stops)
	return stops[0].Value.Float64Histogram()
}

// longestStopSince returns the longest that is not among those, rounded down by up to a fifth.
func longestStopSince(before *metrics.Float64Histogram) time.Duration {
	for bucket, count := range slices.Backward(stopTimes().Counts) {
		if count > before.Counts[bucket] {
			return time.Duration(max(before.Buckets[bucket], 0) * float64(time.Second))
		}
	}
	return 0
}

// isBiased reports whether a sample may have waited for the loop to get elsewhere. One that did not run has stayed put.
func (e *evidence) isBiased(s sample) bool {
	return (s.held > longStop || s.late > longTurn) && !e.lackedCPU()
}

// cameAtTheEnd reports whether a sample was delayed until the stall was nearly over, as when the collector has waited
// for a copy. It shows no more than the last of the work. With one processor, every sample is delayed.
func (e *evidence) cameAtTheEnd(s sample) bool {
	delay := s.late + s.held
	isNearlyOver := e.to-(s.from+s.held) < e.excess/4
	return delay > lapseAfter && isNearlyOver && !e.lackedCPU() && runtime.GOMAXPROCS(0) > 1
}

// heldThroughout returns the sample that was held up for much of the stall, if there is one.
func (e *evidence) heldThroughout() (sample, bool) {
	for _, s := range e.log.samples {
		isLong := s.held >= max(e.excess/3, (e.to-e.due)/2)
		if s.from >= e.from && isLong && e.isBiased(s) {
			return s, true
		}
	}
	return sample{}, false
}

// heldUpBy returns what such a sample waited for, if that must have been the loop itself.
func (e *evidence) heldUpBy(s sample) timing.Place {
	notRunning := e.to - e.from - e.cpu
	if notRunning > s.held/2 {
		return timing.Place{}
	}
	place := timing.Place{Activity: timing.Uninterruptible}
	stack := pick(s.stacks, callsAroundFrame())
	if stack == nil {
		return place
	}
	seen := sight(stack)
	place.At = seen.gameLine()
	place.Stack = seen.stack
	return place
}
