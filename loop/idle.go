package loop

import "time"

// An idleAccount is the time in which Hooks.Idle has kept frames from running.
type idleAccount struct {
	total   time.Duration
	pending bool // there has been some since the last frame
}

// idles lets the program wait in place of the next frame, and reports whether it did.
func (l *Loop) idles(hooks *Hooks) bool {
	if hooks.Idle == nil || !l.running || !hooks.Idle() {
		return false
	}
	l.idle.pending = true
	return true
}

// beginAfterIdling starts a frame that waits for nothing, like the first. It stands for one tick at most, so that
// what has ended the wait is answered at once, and no more is made up for.
func (l *Loop) beginAfterIdling(now time.Duration, display Display) schedule {
	passed := max(now-l.pacer.at, 0)
	l.elapsed = min(passed, l.stepper.tick)
	l.idle.total += passed - l.elapsed
	l.handed += passed
	l.idle.pending = false

	l.holding = false
	l.screen.shownAt = 0
	l.screen.hiddenAfter = l.pacer.flights.count
	return l.startPacing(now, display)
}
