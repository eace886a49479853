package loop

import (
	"cmp"
	"time"

	"github.com/takt-engine/takt/internal/recent"
)

const (
	idlePeriod    = 20 * time.Millisecond // between frames while minimised
	assumedRate   = 60                    // of a display that tells nothing
	rateTolerance = 0.01                  // the share by which a monitor's claim may be off

	recentWorks       = 64 // frames from which the next one's work is predicted
	recentBusy        = 9  // frames that tell whether the machine is too slow for a cap
	usualWorkQuantile = 0.96
	workMargin        = 500 * time.Microsecond
)

// A pacer decides when each frame starts and swaps, and how much time it stands for.
//
// All turns on whether it knows where the display's refreshes lie. If so, each frame is planned for
// one of them (refreshes.go). If not, the swap sets the pace, or the limiter does (deadlines.go).
// Each frame that is over then teaches it more (observe.go and feedback.go).
type pacer struct {
	cap       time.Duration // the shortest interval allowed, or zero
	lateInput bool
	reported  bool // the system tells when frames were shown
	display   Display

	grid    grid       // where the refreshes lie
	search  search     // finds a grid in the instants at which frames were shown
	trial   trial      // proves that it is a display's
	probe   probe      // finds one where a cap keeps swaps from waiting
	vsync   vsyncWatch // notices that there is none
	cadence cadence    // keeps the cap
	lead    lead       // how long before its refresh a frame starts
	flights flights    // the frames on their way to the screen

	work     recent.Durations // from the planned start to ready for the swap
	busy     recent.Durations // from the start, with the swap
	lastBusy time.Duration

	// Of the last frame.
	last    schedule
	at      time.Duration // the instant of real time that it stood for
	offset  time.Duration // from there to its slot
	swapped time.Duration // when its swap was called
	ended   time.Duration // and when that returned
	shown   time.Duration // the refresh that it has or will have, which may be later than its slot
	blind   bool          // its swap told nothing of the refreshes
	early   bool          // its swap returned before its slot

	spare     time.Duration // from swap to screen, for the last frame that was timed
	refill    int           // swaps that may still return early, while a driver's queue fills again
	misses    int           // frames in a row that were ready for a refresh, and shown at a later one
	nextCheck time.Duration
}

func newPacer(lateInput bool) pacer {
	return pacer{
		lateInput: lateInput,
		vsync:     newVsyncWatch(),
		lead:      newLead(),
		work:      recent.New(recentWorks),
		busy:      recent.New(recentBusy),
	}
}

// start begins the timeline. The first frame follows no swap, like one after idling.
func (p *pacer) start(now time.Duration, display Display) {
	p.at = now
	p.swapped = now
	p.ended = now
	p.last = schedule{by: byIdling}
	p.reconsider(now, display)
}

// reconsider forgets what was learnt about the display.
func (p *pacer) reconsider(now time.Duration, display Display) {
	if display.Rate != p.display.Rate {
		p.lead = newLead()
	}
	p.display = display
	p.grid.forget()
	p.search = search{}
	p.trial = trial{}
	p.probe = probe{next: now + firstProbe}
	p.vsync.freePace = 0
	p.vsync.trust()
}

// refresh returns the best known period of the display.
func (p *pacer) refresh() time.Duration {
	if p.grid.proven {
		return p.grid.period
	}
	return cmp.Or(p.display.nominal(), period(assumedRate))
}

// confirmed reports whether the grid has the period that the monitor claims.
func (p *pacer) confirmed() bool {
	return p.grid.found() && near(p.grid.period, p.display.nominal(), rateTolerance)
}

// capBinds reports whether there is a cap that the display alone does not keep with room to spare.
func (p *pacer) capBinds() bool { return p.cap > p.refresh()*19/20 }

// capSkips reports whether there is a cap that leaves refreshes without a frame.
func (p *pacer) capSkips() bool { return p.cap > scale(p.refresh(), 1+capYields) }

// plan draws up the next frame's timetable.
func (p *pacer) plan(now time.Duration, display Display, even bool) schedule {
	if display != p.display {
		p.reconsider(now, display)
	}
	switch {
	case display.Minimised:
		return schedule{by: byIdling, wake: p.at + idlePeriod}
	case display.VSync:
		return p.planWithVSync(now, even)
	case p.cap > 0:
		return p.planOnDeadlines(now, p.cap, even)
	}
	return schedule{}
}

func (p *pacer) planWithVSync(now time.Duration, even bool) schedule {
	var s schedule
	switch {
	case p.probe.frames > 0 || even && p.probeDue(now):
		return p.planProbe()
	case p.grid.proven && p.capBinds():
		s = p.planUnderCap(now, even)
	case p.grid.proven || p.confirmed() && !p.last.limited && !p.capSkips():
		s = p.planNextRefresh(now, even)
	case p.cap > 0:
		s = p.planOnDeadlines(now, p.cap, even)
	case p.vsync.ignored:
		s = p.planOnDeadlines(now, p.refresh(), even)
	default:
		s = schedule{by: bySwap, target: p.refresh()}
	}

	if s.by == byLimiter && s.swap != 0 { // or a swap that waits for the GPU would look like a display's
		s.finish = busyShare(s.target)
	}

	// With no time to spare a trial could cost a frame, and it could gain nothing.
	tight := s.by != bySwap && p.spare < 2*nudge && p.trial.sent == 0
	if p.grid.found() && !p.grid.proven && !tight {
		p.trial.nudge(&s, now, &p.grid)
	}
	return s
}

// predictedWork is a time that nearly all frames stay within. A rare long one has no say.
func (p *pacer) predictedWork() time.Duration {
	return p.work.Quantile(usualWorkQuantile)*9/8 + workMargin
}

// advance moves on to a frame that starts now. It returns the real time since the last, and the
// step that the screen will make of it, or zero if that is not known.
func (p *pacer) advance(s *schedule, now time.Duration, even bool) (passed, step time.Duration) {
	if s.by == byRefresh && now > s.slot {
		next := p.grid.after(now)
		s.overslept = divide(next-s.slot, p.grid.period)
		s.slot = next
	}

	at := now - s.nudged
	switch {
	case !even:
	case s.by == byLimiter && s.swap != 0:
		at = s.swap - s.nudged
		step = max(at-p.at, 0)
	case s.by == byProbe:
		step = s.target
		at = p.at + step
	case s.by == byRefresh && (!p.early || p.refill > 0):
		last := cmp.Or(p.last.slot, p.shown)
		step = max((s.slot - last).Round(p.grid.period), p.grid.period)
		if p.last.by != byRefresh {
			p.offset = s.slot - (p.at + step)
		}
		at = s.slot - p.offset
	}
	if now-at > maxLeftover { // a stall that the plan knew nothing of
		at = now
		step = 0
		p.offset = s.slot - now
	}

	passed = max(at-p.at, 0)
	p.at += passed
	return passed, step
}
