package loop

import (
	"time"

	"github.com/takt-engine/takt/internal/recent"
)

const (
	retryVSync    = 1500 * time.Millisecond
	paceTolerance = 0.125 // the share within which two paces count as the same
	// graceFrames is how many fast frames may pass, while a faster display is looked for.
	graceFrames = 2*gridTimestamps + trialFrames
)

// A vsyncWatch notices when vsync does not block, so that the limiter can stand in. It goes by whole
// frame intervals: a driver may queue frames, or block in the next frame's first call.
type vsyncWatch struct {
	ignored   bool
	intervals recent.Durations
	ahead     time.Duration // how far frames have run ahead of the expected rate
	fast      int           // frames since that became too far
	freePace  time.Duration // the interval of frames when vsync was last found to be ignored
	limited   time.Duration // how long the limiter has stood in
}

func newVsyncWatch() vsyncWatch { return vsyncWatch{intervals: recent.New(2*maxQueue + 1)} }

// trust lets the swap set the pace.
func (w *vsyncWatch) trust() {
	w.ignored = false
	w.ahead = 0
	w.fast = 0
	w.limited = 0
	w.intervals.Clear()
}

// observeFree takes a frame that only the swap held back, on a display of about the expected period.
func (w *vsyncWatch) observeFree(interval, expected time.Duration, trialFailed bool) {
	const enough = maxQueue + 1 // periods: more than a queue that fills can explain
	w.intervals.Add(interval)
	shortest := expected - expected/10 // that such a display would give
	w.ahead = min(max(w.ahead+shortest-interval, 0), 2*enough*expected)
	if w.ahead <= enough*expected {
		w.fast = 0
		return
	}

	w.fast++
	pace := w.intervals.Median()
	fasterThanAnyDisplay := w.intervals.Full() && pace < shortestRefresh
	asWhenIgnored := near(pace, w.freePace, paceTolerance)
	if fasterThanAnyDisplay || asWhenIgnored || trialFailed || w.fast > graceFrames {
		w.ignored = true
		w.freePace = pace
	}
}

// observeLimited takes a frame that the limiter paced. Behind a queue, only frames that run free can
// show that vsync is back.
func (w *vsyncWatch) observeLimited(interval time.Duration) {
	w.limited += interval
	if w.limited > retryVSync {
		w.trust()
	}
}
