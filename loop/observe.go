package loop

import "time"

// leastWait is the time within which a swap returns if it does not wait for a refresh.
const leastWait = 500 * time.Microsecond

// observe learns from a frame that is over. It returns when the frame reached the screen, as far as
// that can be inferred from its swap.
func (p *pacer) observe(f *flight, m marks) (shown time.Duration) {
	shown = m.ended
	if f.by != byIdling && p.last.by != byIdling {
		p.measure(f, m)
	}

	heldSwap := f.swap > m.finished
	heldStart := f.swap == 0 && f.wake > p.ended
	f.limited = f.by == byLimiter && (heldSwap || heldStart)
	p.last = f.schedule
	if f.by != byIdling && p.display.VSync {
		p.shown = f.slot
		if !p.reported {
			shown = p.infer(f, m)
		}
	}

	p.swapped = m.swapped
	p.ended = m.ended
	return shown
}

// measure notes how long the frame's work took, and whether vsync held it back.
func (p *pacer) measure(f *flight, m marks) {
	if f.by != byProbe {
		p.work.Add(m.finished - m.due)
		work := m.finished - m.started
		swap := m.ended - m.swapped
		p.lastBusy = work + swap
		p.busy.Add(p.lastBusy)
		if p.grid.found() {
			p.lead.measure(work, f.target)
		}
	}

	interval := m.ended - p.ended
	switch {
	case !p.display.VSync || p.cap > 0 || p.grid.proven:
		p.vsync.trust()
	case !p.vsync.ignored:
		p.vsync.observeFree(interval, p.refresh(), p.trial.failed)
		p.trial.failed = false
	case p.display.nominal() != 0: // a virtual display is spared, until its swaps are seen to wait
		p.vsync.observeLimited(interval)
	}
}

// infer takes the return of a swap as a timestamp, unless the loop chose that instant itself.
func (p *pacer) infer(f *flight, m marks) (shown time.Duration) {
	if f.by == byProbe {
		return p.inferFromProbe(f, m)
	}
	wasBlind := p.blind
	p.blind = p.swapToldNothing(f, m)
	switch {
	case !p.blind:
		p.takeTimestamp(f, m.ended)
		if f.capped && wasBlind && p.early { // the frame before was shown at once, and moved the refreshes
			p.probe.ruleOut(m.ended, &p.grid)
		}
	case f.nudged != 0:
		p.trial.repeat()
	case f.capped:
		p.shown = max(f.slot, p.grid.after(m.swapped))
		return p.shown
	}
	return m.ended
}

// swapToldNothing reports whether the return of a frame's swap had nothing to do with a refresh.
func (p *pacer) swapToldNothing(f *flight, m marks) bool {
	waited := m.ended-m.swapped >= leastWait
	switch {
	case f.capped:
		longBeforeSlot := m.ended < (m.swapped+f.slot)/2
		return !waited || longBeforeSlot && !f.check
	case f.by == byLimiter:
		return !waited && (f.limited || p.capSkips())
	}
	return false
}
