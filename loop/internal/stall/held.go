package stall

import (
	"runtime/metrics"
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

// Go cannot interrupt assembly, such as that of copy and bytes.IndexByte. A sample is then held up until that is over,
// and shows whatever came next.

const (
	longStop = time.Millisecond      // is far more than Go needs to stop goroutines that it can interrupt
	longTurn = 20 * time.Millisecond // and this is as long as it lets one keep a processor that is wanted
)

// longStops counts the times that Go has needed that long to stop the world, other than to collect garbage.
func longStops() (count uint64) {
	stops := []metrics.Sample{{Name: "/sched/pauses/stopping/other:seconds"}}
	metrics.Read(stops)
	histogram := stops[0].Value.Float64Histogram()
	for i, inBucket := range histogram.Counts {
		if histogram.Buckets[i] >= longStop.Seconds() {
			count += inBucket
		}
	}
	return count
}

// isBiased reports whether a sample may have waited for the loop to get elsewhere. One that did not run has stayed put.
func (e *evidence) isBiased(s sample) bool { return s.held && !e.lackedCPU() }

// heldThroughout returns the biased sample that took up much of the stall, if there is one.
func (e *evidence) heldThroughout() (sample, bool) {
	for _, s := range e.log.samples {
		length := min(s.to, e.to) - max(s.from, e.from)
		if e.isBiased(s) && length >= max(e.excess/3, (e.to-e.due)/2) {
			return s, true
		}
	}
	return sample{}, false
}

// heldUpBy returns what such a sample waited for, if that must have been the loop itself.
func (e *evidence) heldUpBy(s sample) timing.Place {
	notRunning := e.to - e.from - e.cpu
	if notRunning > (s.to-s.from)/2 {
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
