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

// readReports takes the system's reports on earlier frames. next may be nil.
func (l *Loop) readReports(next func() (Presentation, bool)) {
	p := &l.pacer
	log := &l.screen
	if next == nil {
		p.reported = false
		return
	}
	for report, ok := next(); ok; report, ok = next() {
		l.takeReport(report)
	}

	now := l.clock.Now()
	if p.flights.count == log.hiddenAfter { // nothing has been drawn that could be reported on
		l.endSilence(now)
	}
	silent := p.flights.count-log.lastReportAfter >= silentFrames && now-log.lastReportAt >= silentTime
	reported := !silent
	if reported != p.reported {
		p.reported = reported
		log.shownAt = 0
		p.reconsider(now, p.display)
	}
}

// endSilence starts afresh on counting the frames and the time that pass without a report.
func (l *Loop) endSilence(now time.Duration) {
	l.screen.lastReportAt = now
	l.screen.lastReportAfter = l.pacer.flights.count
}

func (l *Loop) takeReport(report Presentation) {
	p := &l.pacer
	now := l.clock.Now()
	at := now - report.Age
	f := p.flights.ago(report.SwapsAgo)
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

	l.endSilence(now)
	if !f.awaited || f.number < l.screen.hiddenAfter { // a wait for the window to come back tells nothing
		return
	}
	l.recordShown(f, at)
	if p.display.VSync && p.reported {
		p.takeTimestamp(f, at)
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
	log.shownAt = at
	log.skipped = 0
	if l.timing != nil {
		l.timing.SetShown(f.row, outcome)
	}
}
