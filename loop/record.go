package loop

import (
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

// A history is what the account of a frame needs of the one before.
type history struct {
	shown   time.Duration // when it reached the screen
	swapped time.Duration
	skipped time.Duration // the steps of the frames since then that were discarded
}

// end learns from the frame and records it.
func (l *Loop) end(s schedule, m marks, steps advance) {
	l.rested = 0
	if steps.rest > 0 {
		l.rested = m.started + steps.rest
	}
	p := &l.pacer
	row := l.row(s, m, steps)
	f := &l.idle
	if s.by != byIdling {
		f = p.flights.add()
	} else {
		l.reported, l.hiddenAfter = history{}, p.flights.count
	}
	*f = flight{
		schedule: s, number: f.number, polled: m.started, swapped: m.swapped, spare: s.slot - m.due - (m.finished - m.started),
		step: scale(steps.shown, 1/l.stepper.speed), paused: l.stepper.paused, first: row.First,
	}
	shown := p.observe(f, m)
	if l.timing == nil {
		return
	}
	f.row = l.timing.Len()
	l.infer(f, shown, &row)
	l.timing.Add(&row)
}

// row returns what the frame cost.
func (l *Loop) row(s schedule, m marks, steps advance) timing.Frame {
	p := &l.pacer
	fence, hold := m.finished-m.drawn, m.swapped-m.finished
	row := timing.Frame{
		Start: p.ended - l.origin, Interval: m.ended - p.ended, Target: s.target,
		Input: m.polled - m.started, Update: m.updated - m.polled, Render: m.drawn - m.updated,
		Swap: fence + m.ended - m.swapped, Wait: m.started - p.ended + hold,
		WakeLate: m.started - m.due, GPU: timing.Absent, Latency: m.drawn - m.started + hold,
		BlendLag: scale(l.stepper.behind(), 1/l.stepper.speed), Ticks: int32(steps.ticks), Dropped: steps.dropped,
		First: p.last.by == byIdling, Minimised: s.by == byIdling,
	}
	if s.swap > m.finished {
		row.WakeLate += m.swapped - s.swap
	}
	return row
}

// infer adds what the frame's swap says of its way to the screen. A report may overrule that.
func (l *Loop) infer(f *flight, shown time.Duration, row *timing.Frame) {
	p, before := &l.pacer, l.inferred
	l.inferred = history{shown: shown, swapped: f.swapped}

	// A display sets the time at which the swap returns; otherwise the loop sets that of the call.
	interval := shown - before.shown
	if f.by == byLimiter || f.by == byNothing {
		interval = f.swapped - before.swapped
	}
	if !f.first {
		o := l.outcome(f, interval)
		row.PacingError, row.AnimationError, row.Missed = o.PacingError, o.AnimationError, o.Missed
	}
	switch {
	case f.by == byIdling:
	case p.reported:
		row.Pending = p.display.VSync
	default:
		row.ToScreen = shown - f.polled
		if l.replaced(f, before.shown, shown) {
			l.timing.SetDiscarded(f.row-1, timing.Inferred)
		}
	}
}

// replaced reports whether a frame that waited for nothing came in the same refresh as the last one.
// Only the rate of the refreshes is known, so this is right on average.
func (l *Loop) replaced(f *flight, before, shown time.Duration) bool {
	refresh := l.pacer.display.nominal()
	return !l.pacer.display.VSync && !f.first && shown-before < refresh*9/10 && shown/refresh == before/refresh
}

// hear takes the system's reports on earlier frames.
func (l *Loop) hear(next func() (Presentation, bool)) {
	p := &l.pacer
	for report, ok := next(); ok; report, ok = next() {
		f := p.flights.ago(report.SwapsAgo)
		switch at := l.clock.Now() - report.Age; {
		case f == nil:
		case report.Discarded:
			l.recordDiscarded(f)
		case f.number < l.hiddenAfter: // it waited for the window to come back, which tells nothing
		default:
			l.recordShown(f, at)
			if p.display.VSync {
				p.sight(f, at)
			}
		}
	}
}

func (l *Loop) recordDiscarded(f *flight) {
	l.reported.skipped += f.step
	if l.timing != nil {
		l.timing.SetDiscarded(f.row, timing.Reported)
	}
}

func (l *Loop) recordShown(f *flight, at time.Duration) {
	before := l.reported
	l.reported = history{shown: at}
	if l.timing == nil {
		return
	}
	var outcome timing.Outcome
	if before.shown != 0 {
		f.step += before.skipped
		outcome = l.outcome(f, at-before.shown)
	}
	outcome.ToScreen = at - f.polled
	l.timing.SetShown(f.row, outcome)
}

// outcome compares the time for which the frame before stayed up with what was meant.
func (l *Loop) outcome(f *flight, interval time.Duration) (o timing.Outcome) {
	if !f.paused {
		o.AnimationError = f.step - interval
	}
	if f.target == 0 {
		return o
	}
	o.PacingError = interval - f.target
	switch {
	case f.by != byLimiter:
		o.Missed = int32(max(divide(o.PacingError, min(l.pacer.refresh(), f.target)), 0))
	case o.PacingError > f.target/4:
		o.Missed = int32(max(divide(o.PacingError, f.target), 1))
	}
	return o
}
