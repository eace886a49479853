package loop

import (
	"time"

	"github.com/takt-engine/takt/internal/recent"
)

const (
	idlePeriod = 20 * time.Millisecond // between frames while minimised
	workMargin = 500 * time.Microsecond
)

// What sets the time of a frame.
type paceSetter uint8

const (
	byNothing paceSetter = iota // frames follow one another as fast as they can
	byLimiter                   // a grid of deadlines
	byDisplay                   // the swap blocks
	byIdling                    // nothing is drawn
)

// A schedule is the timetable of one frame. An instant of zero is not waited for.
type schedule struct {
	by        paceSetter
	wake      time.Duration // when to start the work
	exactWake bool          // rather than a plain sleep
	swap      time.Duration // when to swap
	target    time.Duration // the interval aimed at
	refreshes int           // of the display, from the last frame to this one
	held      bool          // a cap below the display's rate chose that number
}

// A pacer decides when each frame starts and swaps, and how much time it stands for.
type pacer struct {
	cap     time.Duration // the shortest interval allowed, or zero
	display Display
	vsync   vsyncWatch
	snap    snapper
	hold    holder

	work recent.Durations // from the planned start to ready for the swap
	busy recent.Durations // the same, with the swap

	lastBusy time.Duration

	last     schedule
	deadline time.Duration // the last one on the grid
	at       time.Duration // the instant that the last frame stood for
	swapped  time.Duration // when the last swap was called
	ended    time.Duration // and when it returned
}

func newPacer() pacer {
	return pacer{vsync: newVsyncWatch(), snap: snapper{intervals: recent.New(snapWindow)}, work: recent.New(64), busy: recent.New(9)}
}

// start begins the timeline. The first frame follows no swap, like one after idling.
func (p *pacer) start(now time.Duration) {
	p.at, p.swapped, p.ended, p.last = now, now, now, schedule{by: byIdling}
}

// refresh returns the best known period of the display.
func (p *pacer) refresh() time.Duration {
	switch {
	case p.vsync.proven != 0:
		return p.vsync.proven
	case p.display.Rate >= MinRate && p.display.Rate <= MaxRate:
		return period(p.display.Rate)
	}
	return period(60)
}

// plan draws up the next frame's timetable.
func (p *pacer) plan(now time.Duration, display Display, even bool) schedule {
	if display != p.display {
		p.display = display
		p.reconsider()
	}
	switch {
	case display.Minimised:
		return schedule{by: byIdling, wake: p.at + idlePeriod}
	case display.VSync && p.vsync.state != limiting:
		return p.planOnDisplay(now)
	case p.cap > 0:
		return p.planOnGrid(now, p.cap, even)
	case display.VSync:
		return p.planOnGrid(now, p.refresh(), even)
	}
	return schedule{refreshes: 1}
}

// reconsider forgets what was learnt about the display.
func (p *pacer) reconsider() {
	p.vsync.proven, p.vsync.freePace = 0, 0
	p.vsync.enter(trusting)
	p.snap.forget()
}

// planOnDisplay lets the swap block. Under a cap it picks a whole number of refreshes, and holds
// the swap until the last of them has begun.
func (p *pacer) planOnDisplay(now time.Duration) schedule {
	refresh := p.refresh()
	s := schedule{by: byDisplay, refreshes: 1, target: max(refresh, p.cap)}
	if delay := p.vsync.delay(); delay > 0 {
		s.wake = now + delay
	}
	if p.vsync.proven == 0 {
		p.hold = holder{}
		return s
	}
	if p.cap <= refresh+refresh/50 {
		s.target = refresh
		return s
	}
	refresh = p.hold.period(refresh)
	count := p.hold.next(p.cap, refresh)
	s.held, s.refreshes, s.target = true, int(count), count*refresh
	if count > 1 {
		s.swap = p.ended + s.target - refresh/2
		s.wake = s.swap - p.predictedWork()
	}
	return s
}

// planOnGrid takes the next of a row of evenly spaced deadlines. After a miss the row stays where
// it is, and deadlines that are past or too close are skipped.
func (p *pacer) planOnGrid(now, interval time.Duration, even bool) schedule {
	s := schedule{by: byLimiter, target: interval, refreshes: 1}
	previous := p.swapped
	if !even {
		previous = p.at
	}
	if p.last.by != byLimiter || p.last.target != interval {
		p.deadline = previous
	}
	if p.busy.Median() > interval && p.busy.Len() > 2 && p.lastBusy > interval {
		// A machine too slow for the cap runs flat out, not at half the rate.
		p.deadline = previous
		return s
	}
	skipped := (max(previous+interval/4, now-interval*3/4) - p.deadline) / interval
	p.deadline += (max(skipped, 0) + 1) * interval
	if even {
		s.wake, s.swap = p.deadline-p.predictedWork(), p.deadline
	} else {
		s.wake, s.exactWake = p.deadline, true
	}
	return s
}

// predictedWork is a time that nearly all frames stay within. A rare long one has no say.
func (p *pacer) predictedWork() time.Duration {
	return p.work.Quantile(0.96)*9/8 + workMargin
}

// elapsed returns the time by which a frame that starts now is later than the last.
func (p *pacer) elapsed(s schedule, now time.Duration, even bool) time.Duration {
	at := now
	if even && s.by == byLimiter && s.swap != 0 {
		at = s.swap
	} else if even && s.by == byDisplay && s.swap != 0 {
		at = p.ended
	}
	interval := max(at-p.at, 0)
	p.at += interval
	switch {
	case !even || s.by != byDisplay || p.last.by != byDisplay:
		p.snap.forget()
		return p.snap.pass(interval)
	case s.held:
		return p.snap.stepAsPlanned(interval, s)
	}
	return p.snap.step(interval)
}

// observe learns from a frame that is over, and returns how many deadlines were missed.
func (p *pacer) observe(s schedule, m marks) (missed int) {
	interval, swap := m.ended-p.ended, m.ended-m.swapped
	if s.by != byIdling && p.last.by != byIdling {
		p.work.Add(m.drawn - m.due)
		p.lastBusy = m.drawn - m.started + swap
		p.busy.Add(p.lastBusy)
		missed = p.judge(s, interval, swap)
	}
	p.last, p.swapped, p.ended = s, m.swapped, m.ended
	return missed
}

func (p *pacer) judge(s schedule, interval, swap time.Duration) (missed int) {
	if p.display.VSync {
		p.vsync.observe(interval, swap, s.target, p.refresh(), p.display.Rate == 0)
	}
	if s.held {
		p.hold.observe(s, interval, p.cap)
		return max(int((interval-max(s.target, p.last.target)+p.refresh()/4)/p.refresh()), 0)
	}
	if s.by == byDisplay {
		return max(int((interval-s.target+p.refresh()/2)/p.refresh()), 0)
	}
	if s.by == byLimiter && interval > s.target*5/4 {
		return max(int((interval-s.target/2)/s.target), 1)
	}
	return 0
}
