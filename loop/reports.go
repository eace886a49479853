package loop

import (
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

// A compositor may offer reports and make none. After both of these, the loop infers instead.
const (
	silentFrames = 8
	silentTime   = 1500 * time.Millisecond // longer than a busy one stalls, or takes to show a new window
)

// hear takes the system's reports on earlier frames. next may be nil.
func (l *Loop) hear(next func() (Presentation, bool)) {
	p, log := &l.pacer, &l.screen
	if next == nil {
		p.reported = false
		return
	}
	for report, ok := next(); ok; report, ok = next() {
		l.take(report)
	}
	now := l.clock.Now()
	if p.flights.count == log.hiddenAfter { // nothing has been drawn that could be reported on
		log.heardAt, log.heardAfter = now, p.flights.count
	}
	reported := p.flights.count-log.heardAfter < silentFrames || now-log.heardAt < silentTime
	if reported != p.reported {
		p.reported, log.shownAt = reported, 0
		p.reconsider(now, p.display)
	}
}

func (l *Loop) take(report Presentation) {
	p, log, now := &l.pacer, &l.screen, l.clock.Now()
	f, at := p.flights.ago(report.SwapsAgo), now-report.Age
	switch {
	case f == nil:
		return
	case report.Discarded:
		if f.awaited {
			l.recordDiscarded(f)
		}
		return
	case at < f.polled || at > now+p.refresh(): // it is on another clock than it claims
		return
	}
	log.heardAt, log.heardAfter = now, p.flights.count
	if !f.awaited || f.number < log.hiddenAfter { // a wait for the window to come back tells nothing
		return
	}
	l.recordShown(f, at)
	if p.display.VSync && p.reported {
		p.sight(f, at)
	}
}

func (l *Loop) recordDiscarded(f *flight) {
	l.screen.skipped += f.step
	if l.timing != nil {
		l.timing.SetDiscarded(f.row, timing.Reported)
	}
}

func (l *Loop) recordShown(f *flight, at time.Duration) {
	log := &l.screen
	var outcome timing.Outcome
	if log.shownAt != 0 {
		f.step += log.skipped
		outcome = l.outcome(f, at-log.shownAt)
	}
	outcome.ToScreen = at - f.polled
	log.shownAt, log.skipped = at, 0
	if l.timing != nil {
		l.timing.SetShown(f.row, outcome)
	}
}
