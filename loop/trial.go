package loop

import "time"

const (
	trialFrames = 6
	nudge       = 800 * time.Microsecond // too little to see
	firstRetry  = time.Second / 4
	lastRetry   = time.Minute
)

// A trial finds out whether a grid is a display's. Steady work makes even intervals too, but only a
// display shows a frame at the same instant when it is sent a little later.
type trial struct {
	sent, seen int           // nudged frames
	steady     int           // those of them that were shown on the grid all the same
	next       time.Duration // when a trial may start
	pause      time.Duration // after the last that failed
	failed     bool
}

// nudge makes a frame a little late, if a trial needs one more.
func (t *trial) nudge(s *schedule, now time.Duration, g *grid) {
	if now < t.next || t.sent == trialFrames {
		return
	}
	t.sent++
	s.nudged = min(nudge, g.period/6)
	s.wake = max(s.wake, now) + s.nudged
	if s.swap != 0 {
		s.swap += s.nudged
	}
}

// observe takes the timestamp of a nudged frame. After the last, the grid is proven or forgotten.
func (t *trial) observe(timestamp, nudged time.Duration, g *grid) {
	off := timestamp - g.nearest(timestamp)
	tolerance := max(nudged*3/4, g.jitter*3/2)
	if off.Abs() < tolerance {
		t.steady++
	}
	t.seen++
	if t.seen < trialFrames {
		return
	}

	if t.steady >= trialFrames*2/3 {
		g.proven = true
		*t = trial{}
		return
	}
	g.forget()
	pause := min(max(3*t.pause, firstRetry), lastRetry)
	*t = trial{next: timestamp + pause, pause: pause, failed: true}
}

// repeat asks for another frame, in place of one that was not timed.
func (t *trial) repeat() { t.sent = max(t.sent-1, 0) }

// abandon ends a trial without a verdict.
func (t *trial) abandon() {
	t.sent = 0
	t.seen = 0
	t.steady = 0
}
