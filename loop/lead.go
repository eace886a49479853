package loop

import (
	"time"

	"github.com/takt-engine/takt/internal/recent"
)

const (
	leastMargin = time.Millisecond
	peakDecay   = 250 * time.Microsecond // a frame

	// The margin narrows by one part in this many each frame.
	eager    = 10      // from the start until a miss
	hesitant = 60      // after a miss on the way down, or a burst of them, which may be chance
	patient  = 300     // after any other
	wary     = 2400    // after a second at the same margin, and four times that after each more
	stubborn = 200_000 // at most

	burstFrames = 12 // misses that are closer together are one burst

	workFrames   = 1024 // over which the work is measured
	workQuantile = 0.998
)

// A lead is how long before its refresh a frame must start: its work, which is measured, and a margin
// for what cannot be, such as a late wake-up or a compositor's deadline, which is learnt from misses.
type lead struct {
	works recent.Durations // from reading input until the GPU is done
	peak  time.Duration    // the longest of late

	margin   time.Duration
	patience int           // one of the constants above, or between them
	missedAt time.Duration // the margin at the last miss
	calm     int           // frames since then
}

func newLead() lead { return lead{works: recent.New(workFrames), patience: eager} }

// start takes the work of frames that start early, and the time that they have to spare. That is a
// safe margin to narrow from, unless one has been learnt already.
func (l *lead) start(spare, work time.Duration) {
	l.peak = work
	if l.patience == eager || spare < l.margin {
		l.margin = max(spare, leastMargin)
	}
}

// work returns a time that all but about one frame in 300 stay within.
func (l *lead) work() time.Duration { return max(l.works.Quantile(workQuantile), l.peak) }

// measure takes the work of a frame. One that no start could have saved is soon forgotten.
func (l *lead) measure(work, interval time.Duration) {
	l.peak = max(min(work, interval), l.peak-peakDecay)
	if work < interval {
		l.works.Add(work)
	}
}

// narrow follows a frame that was on time. The margin stays clear of the grid's own jitter, and is
// wider on a slow display, where a miss is the more plain to see.
func (l *lead) narrow(g *grid) {
	l.calm++
	narrowest := max(g.period/10, leastMargin) + 2*g.jitter
	excess := l.margin - narrowest
	l.margin -= min(split(excess, l.patience), time.Millisecond)
}

// limit follows a frame that came so soon that it was shown before its refresh.
func (l *lead) limit(most time.Duration) { l.margin = max(min(l.margin, most), leastMargin) }

// stall follows a frame that no margin would have saved. Misses in its wake count as a burst.
func (l *lead) stall() { l.calm = 0 }

// widen follows a frame that missed its refresh, though it was planned with that margin.
// No display needs more than two of its periods.
func (l *lead) widen(failed, period time.Duration) {
	wider := failed + widening(failed)
	sameMargin := (failed - l.missedAt).Abs() <= widening(l.missedAt)/2
	switch {
	case wider < l.margin+leastMargin/2: // it was sent before the last widening
		return
	case l.patience == eager && failed > 4*leastMargin:
		l.patience = hesitant
	case l.patience == eager:
		l.patience = patient
	case l.calm < burstFrames && !sameMargin:
		wider += failed / 2
		l.patience = hesitant
	case sameMargin:
		// A deadline lies here. Coming back ever more slowly keeps misses from falling into a beat.
		l.patience = min(max(4*l.patience, wary), stubborn)
	default:
		l.patience = max(l.patience/4, patient)
	}

	l.margin = min(wider, 2*period)
	l.missedAt = failed
	l.calm = 0
}

func widening(margin time.Duration) time.Duration { return time.Millisecond + margin/8 }
