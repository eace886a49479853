package loop

import (
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

// A screenLog is what the loop remembers of frames that have gone to the screen.
type screenLog struct {
	inferredAt time.Duration // when the last frame reached it, by its swap
	idle       flight        // stands for a frame that is not drawn
	wasFirst   bool          // no swap came before the last frame

	shownAt         time.Duration // when the last frame with a report was shown; zero if that is no use
	skipped         time.Duration // the steps of the frames since then that were discarded
	hiddenAfter     int64         // how many frames had been swapped when the window was last minimised
	lastReportAt    time.Duration // when the system last said that one was shown
	lastReportAfter int64         // and how many had been swapped by then
}

// end learns from the frame and records it.
func (l *Loop) end(s schedule, m marks, steps progress) {
	l.rested = 0
	if steps.rest > 0 {
		l.rested = m.started + steps.rest
	}

	p := &l.pacer
	row := l.row(s, m, steps)
	afterFirst := l.screen.wasFirst
	l.screen.wasFirst = row.First

	f := &l.screen.idle
	if s.by != byIdling {
		f = p.flights.add()
	} else {
		l.screen.shownAt = 0
		l.screen.hiddenAfter = p.flights.count
	}
	work := m.finished - m.started
	*f = flight{
		schedule: s,
		number:   f.number,
		polled:   m.started,
		swapped:  m.swapped,
		slack:    s.slot - m.due - work,
		step:     scale(steps.shown, 1/l.stepper.speed),
		paused:   l.stepper.paused,
		awaited:  p.reported,
		first:    row.First,
		second:   afterFirst,
	}

	sinceSwap := m.swapped - p.swapped
	shown := p.observe(f, m)
	if l.timing == nil {
		return
	}
	f.row = l.timing.Len()
	l.recordInferred(f, shown, sinceSwap, &row)
	l.record(&row, m.ended)
}

// row returns what the frame cost.
func (l *Loop) row(s schedule, m marks, steps progress) timing.Frame {
	p := &l.pacer
	fence := m.finished - m.drawn
	hold := m.swapped - m.finished
	row := timing.Frame{
		Start:    p.ended - l.origin,
		Interval: m.ended - p.ended,
		Target:   s.target,

		Input:  m.polled - m.started,
		Update: m.updated - m.polled,
		Render: m.drawn - m.updated,
		Swap:   fence + m.ended - m.swapped,
		Wait:   m.started - p.ended + hold,

		WakeLate:  m.started - m.due,
		GPU:       timing.Absent,
		Latency:   m.drawn - m.started + hold,
		BlendLag:  scale(l.stepper.behind(), 1/l.stepper.speed),
		Dropped:   steps.dropped,
		Ticks:     int32(steps.ticks),
		First:     p.last.by == byIdling,
		Minimised: s.by == byIdling,
	}
	if s.swap > m.finished {
		row.WakeLate += m.swapped - s.swap
	}
	return row
}

// recordInferred adds what the frame's swap says of its way to the screen. A report may overrule that.
func (l *Loop) recordInferred(f *flight, shown, sinceSwap time.Duration, row *timing.Frame) {
	p := &l.pacer
	before := l.screen.inferredAt
	l.screen.inferredAt = shown

	// A display sets the time at which the swap returns; otherwise the loop sets that of the call.
	interval := shown - before
	if f.by == byLimiter || f.by == byNothing {
		interval = sinceSwap
	}
	if !f.first {
		o := l.outcome(f, interval)
		row.PacingError = o.PacingError
		row.AnimationError = o.AnimationError
		row.Missed = o.Missed
	}

	switch {
	case f.by == byIdling:
	case p.reported:
		row.Pending = p.display.VSync
	default:
		row.ToScreen = shown - f.polled
		if l.replaced(f, before, shown) {
			l.timing.SetDiscarded(f.row-1, timing.Inferred)
		}
	}
}

// replaced reports whether a frame that waited for nothing came in the same refresh as the last one.
// Only the rate of the refreshes is known, so this is right on average.
func (l *Loop) replaced(f *flight, before, shown time.Duration) bool {
	refresh := l.pacer.display.nominal()
	if l.pacer.display.VSync || f.first || refresh == 0 {
		return false
	}
	soonAfter := shown-before < refresh*9/10
	sameRefresh := shown/refresh == before/refresh
	return soonAfter && sameRefresh
}

// outcome compares the time for which the frame before stayed up with what was meant.
func (l *Loop) outcome(f *flight, interval time.Duration) (o timing.Outcome) {
	if !f.paused && !f.second { // a second frame makes up for the first, which is left out
		o.AnimationError = f.step - interval
	}
	if f.target == 0 {
		return o
	}
	o.PacingError = interval - f.target
	switch {
	case f.by != byLimiter:
		refresh := min(l.pacer.refresh(), f.target)
		o.Missed = int32(max(divide(o.PacingError, refresh), 0))
	case o.PacingError > f.target/4:
		o.Missed = int32(max(divide(o.PacingError, f.target), 1))
	}
	return o
}

func (l *Loop) recordFailure(why string) {
	if l.timing != nil {
		l.timing.SetEnding(timing.Ending{How: timing.Failed, Why: why})
	}
}
