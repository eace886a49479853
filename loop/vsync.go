package loop

import (
	"time"

	"github.com/takt-engine/takt/internal/recent"
)

const (
	shortestRefresh = 1200 * time.Microsecond // no display is faster
	probeFrames     = 12
	retryAfter      = 1500 * time.Millisecond
)

type vsyncState uint8

const (
	trusting vsyncState = iota // the display paces the frames
	probing                    // frames come too fast: is it a faster display, or none?
	limiting                   // vsync does not block, so the limiter stands in for it
)

// A vsyncWatch judges from whole frame intervals whether vsync really blocks. The time spent in
// the swap cannot tell: a driver may queue frames, or block in the next frame's first call.
type vsyncWatch struct {
	state     vsyncState
	intervals recent.Durations
	swaps     recent.Durations
	lead      time.Duration // how far frames have run ahead of the expected rate
	pace      time.Duration // the interval at which they did
	freePace  time.Duration // the pace that was last found not to be a display's
	swapTime  time.Duration // of a swap that does not block
	limited   time.Duration // how long the limiter has stood in
	proven    time.Duration // the period of a display that is faster than expected, or zero
}

func newVsyncWatch() vsyncWatch {
	return vsyncWatch{intervals: recent.New(probeFrames), swaps: recent.New(probeFrames)}
}

// delay is how long the next frame should idle first. A display absorbs that; nothing else does.
func (w *vsyncWatch) delay() time.Duration {
	if w.state == probing {
		return w.pace / 4
	}
	return 0
}

// observe takes a frame that should have lasted expected, on a display of about the given period.
// A virtual display is one that names no rate.
func (w *vsyncWatch) observe(interval, swap, expected, period time.Duration, virtual bool) {
	w.intervals.Add(interval)
	w.swaps.Add(swap)
	switch w.state {
	case trusting:
		w.lead = max(w.lead+expected-period/10-interval, 0)
		if w.lead > (maxQueue+1)*period {
			w.suspect()
		}
	case probing:
		if !w.intervals.Full() {
			return
		}
		if (w.intervals.Median()-w.pace).Abs() < w.pace/16 && w.steady() {
			w.proven = w.intervals.Median()
			w.enter(trusting)
		} else {
			w.limit()
		}
	case limiting:
		// Only letting frames run free shows that vsync is back. That costs a few extra frames,
		// which a virtual display is spared until its swaps slow down.
		w.limited += interval
		if w.limited > retryAfter && (!virtual || w.swaps.Median() > 2*w.swapTime+time.Millisecond) {
			w.enter(trusting)
		}
	}
}

func (w *vsyncWatch) suspect() {
	w.pace = w.intervals.Median()
	switch {
	case w.proven != 0: // the display has changed, or stopped blocking: start afresh
		w.proven = 0
		w.enter(trusting)
	case (w.pace - w.freePace).Abs() < w.pace/8:
		w.limit()
	case w.intervals.Len() <= 2*maxQueue: // the median may still be that of a queue filling
	case w.pace < shortestRefresh:
		w.limit()
	default:
		w.enter(probing)
	}
}

func (w *vsyncWatch) steady() bool {
	return w.intervals.Quantile(0.7)-w.intervals.Quantile(0.3) < tolerance(w.pace)
}

func (w *vsyncWatch) limit() {
	w.freePace, w.swapTime = w.pace, w.swaps.Median()
	w.enter(limiting)
}

func (w *vsyncWatch) enter(state vsyncState) {
	w.state, w.lead, w.limited = state, 0, 0
	w.intervals.Clear()
	w.swaps.Clear()
}
