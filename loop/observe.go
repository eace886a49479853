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
	f.limited = f.by == byLimiter && (f.swap > m.finished || f.swap == 0 && f.wake > p.ended)
	p.last = f.schedule
	if f.by != byIdling && p.display.VSync {
		p.shown = f.slot
		if !p.reported {
			shown = p.infer(f, m)
		}
	}
	p.swapped, p.ended = m.swapped, m.ended
	return shown
}

// measure notes how long the frame's work took, and whether vsync held it back.
func (p *pacer) measure(f *flight, m marks) {
	if f.by != byProbe {
		p.work.Add(m.finished - m.due)
		p.lastBusy = m.finished - m.started + m.ended - m.swapped
		p.busy.Add(p.lastBusy)
		if p.grid.found() {
			p.lead.measure(m.finished-m.started, f.target)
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

// infer takes the return of a swap as a sighting, unless the loop chose that instant itself.
func (p *pacer) infer(f *flight, m marks) (shown time.Duration) {
	if f.by == byProbe {
		return p.inferFromProbe(f, m)
	}
	wasBlind := p.blind
	waited := m.ended-m.swapped >= leastWait
	switch {
	case f.capped:
		p.blind = !waited || !f.check && m.ended < (m.swapped+f.slot)/2
	case f.by == byLimiter:
		p.blind = !waited && (f.limited || p.capSkips())
	default:
		p.blind = false
	}
	switch {
	case !p.blind:
		p.sight(f, m.ended)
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
