package stall

import (
	"time"

	"github.com/takt-engine/takt/loop/internal/cputime"
)

const (
	// glance is how often the watchdog looks at the process's CPU time during a stall. Linux brings that up to date
	// as seldom as this.
	glance = 10 * time.Millisecond

	// A sample holds a running loop up for about 0.2 ms. So the gap to the next is this long at least, so many times
	// what the sample took, and so many times the time that the phase has been overdue.
	leastGap   = 4 * time.Millisecond
	costFactor = 8
	gapFactor  = 4
)

// A timetable says when to take the samples of one stall: ever more seldom, but sooner while the process is idle,
// when they hold nothing up.
type timetable struct {
	due              time.Duration // of the phase
	earliest, latest time.Duration // for the next sample
	seen             usage         // by the process, at the last glance
	isIdle, wasIdle  bool          // since the glance before that; at the last sample
}

// wantsSample takes a glance at the process.
func (t *timetable) wantsSample(now usage) bool {
	passed := now.at - t.seen.at
	t.isIdle = passed >= glance && now.cpu-t.seen.cpu+cputime.Step < passed/4
	t.seen = now
	if t.isIdle || t.wasIdle {
		return now.at >= t.earliest
	}
	return now.at >= t.latest
}

// sampled notes a sample that was started at the last glance.
func (t *timetable) sampled(done usage) {
	started := t.seen.at
	overdue := started - t.due
	least := max(leastGap, (done.at-started)*costFactor)
	t.earliest = started + max(least, overdue/2)
	t.latest = started + max(least, overdue*gapFactor)
	t.wasIdle = t.isIdle
	t.seen = done
}

// nextGlance returns when to look again.
func (t *timetable) nextGlance() time.Duration { return min(t.latest, t.seen.at+glance) }
