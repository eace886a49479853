package stall

import (
	"runtime"
	"runtime/metrics"
	"time"

	"github.com/takt-engine/takt/loop/internal/cputime"
	"github.com/takt-engine/takt/loop/timing"
)

// Go cannot interrupt assembly, such as that of copy and bytes.IndexByte. A sample is then held up until that is over,
// and shows whatever came next.

const (
	longStop = 3 * time.Millisecond  // is far more than Go needs to stop goroutines that it can interrupt
	longTurn = 20 * time.Millisecond // and this is as long as it lets one keep a processor that is wanted

	readingOne = 400 * time.Nanosecond // is about what the stack of one goroutine takes
)

// stopTimes returns how long Go has needed to stop the world so far. Collections count, since a sample allocates, and
// so may start one and wait for it.
func stopTimes() []metrics.Sample {
	stops := []metrics.Sample{
		{Name: "/sched/pauses/stopping/other:seconds"},
		{Name: "/sched/pauses/stopping/gc:seconds"},
	}
	metrics.Read(stops)
	return stops
}

// longestStopSince returns the longest that is not among those, rounded down by up to a fifth.
func longestStopSince(before []metrics.Sample) time.Duration {
	var seconds float64
	for kind, stops := range stopTimes() {
		earlier := before[kind].Value.Float64Histogram()
		for bucket, count := range stops.Value.Float64Histogram().Counts {
			if count > earlier.Counts[bucket] {
				seconds = max(seconds, earlier.Buckets[bucket])
			}
		}
	}
	return time.Duration(seconds * float64(time.Second))
}

// takenBy returns the latest instant that a sample is likely to show. That is its end, less the reading of the stacks.
func (s sample) takenBy() time.Duration {
	reading := time.Duration(s.goroutines) * readingOne
	return max(s.from+s.held, s.to-reading)
}

// isBiased reports whether a sample may have waited for the loop to get elsewhere. One that did not run has stayed put.
func (e *evidence) isBiased(s sample) bool {
	return (s.held > longStop || s.late > longTurn) && !e.lackedCPU()
}

// cameAtTheEnd reports whether a sample was delayed until the stall was nearly over, as when the collector has waited
// for a copy. It shows no more than the last of the work. With one processor, every sample is delayed.
func (e *evidence) cameAtTheEnd(s sample, activity timing.Activity) bool {
	taken := s.takenBy()
	delay := s.late + taken - s.from
	if delay <= lapseAfter || e.lackedCPU() || runtime.GOMAXPROCS(0) == 1 {
		return false
	}
	left := e.to - taken
	if activity == timing.Busy { // a busy machine can draw out the last of the work
		left = min(left, e.cpu+cputime.Step-(taken-e.from))
	}
	return left < e.excess/4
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
