package loop

import "time"

const (
	reportJitter = 300 * time.Microsecond // at least: a compositor's timers may step by milliseconds
	slowerFrames = 16                     // that must all miss, for the display to count as slower
)

// takeTimestamp learns from the instant at which a frame reached the screen.
func (p *pacer) takeTimestamp(f *flight, at time.Duration) {
	g := &p.grid
	p.spare = at - f.swapped
	if p.reported {
		g.jitter = max(g.jitter, reportJitter)
	}
	if f.slot != 0 && g.found() {
		p.compareWithSlot(f, at)
	}

	switch {
	case !g.found():
		p.trial.abandon()
		p.early = false
		// Under a cap, frames may be several refreshes apart. A compositor's claim is trusted.
		spaced := f.limited && (!p.reported || p.display.nominal() == 0)
		*g = p.search.add(at, p.display.nominal(), spaced)
	case f.nudged != 0 && !g.proven:
		p.trial.observe(at, f.nudged, g)
		if g.proven {
			p.lead.start(p.spare, p.predictedWork())
			p.nextCheck = at + checkUnknown
		}
	case p.early && f.check: // it was shown between two refreshes of the grid
		g.subdivide(at)
		p.early = false
		p.shown = at
		p.last.slot = at
		p.nextCheck = 0
	case !p.early || p.refill == 0: // a swap into a queue with room says nothing
		g.track(at)
		p.reviewGrid(f)
	}

	if g.proven {
		p.probe.postpone(at)
	}
}

// compareWithSlot compares the refresh that a frame got with the one that it was meant for.
func (p *pacer) compareWithSlot(f *flight, at time.Duration) {
	g := &p.grid
	got := g.nearest(at - g.period/6) // a swap may return late, but hardly early
	late := divide(got-f.slot, g.period)
	p.shown = p.flights.reslot(f, got, g.period)

	p.early = !p.reported && at < f.slot-g.tolerance()
	p.refill = max(p.refill-1, 0)
	if late > 0 {
		p.refill = maxQueue + 2
	}
	if late < 0 && f.capped && p.reported {
		p.lead.limit(f.margin + times(late, g.period))
	}
	if g.proven && f.finish != 0 {
		p.learnMargin(f, late+f.overslept, at-got)
	}
	p.watchForSlowerDisplay(f, late, got)
}

// learnMargin takes a frame that was that many refreshes late, and that far off the one it got.
func (p *pacer) learnMargin(f *flight, late int, off time.Duration) {
	// Some compositors show a late frame at once. That looks like noise, unless it goes on.
	keepsSlipping := p.reported && off > p.grid.tolerance() && p.grid.doubt > maxDoubt/2
	switch {
	case late > 1:
		p.lead.stall()
	case f.delayed && (late == 1 || late == 0 && keepsSlipping):
		p.lead.widen(f.margin, p.grid.period)
	case late <= 0 && (f.capped || p.keepsUp(f.target)):
		p.lead.narrow(&p.grid)
	}
}

// watchForSlowerDisplay thins the grid out if frame upon frame is ready in time, and still late:
// the display has gone to a half or a third of its rate.
func (p *pacer) watchForSlowerDisplay(f *flight, late int, got time.Duration) {
	ready := f.delayed || f.slack >= f.target-busyShare(f.target)
	mayBeTheGPU := f.finish == 0 && p.confirmed()
	if late <= 0 || f.capped || !ready || mayBeTheGPU {
		p.misses = 0
		return
	}
	p.misses++
	if p.misses == slowerFrames {
		p.grid = newGrid(got, times(late+1, p.grid.period), slowerFrames)
		p.lead = newLead()
		p.misses = 0
	}
}

// reviewGrid gives up a grid that no longer fits, or that follows the loop's own swaps.
func (p *pacer) reviewGrid(f *flight) {
	limit := maxDoubt
	if p.reported && p.confirmed() { // under a compositor the phase may jump at each stall
		limit *= 3
	}

	g := &p.grid
	alwaysLate := g.creeping() || g.slipping() && g.bias > 0 // by a little
	switch {
	case g.doubt > limit:
		g.forget()
	case f.delayed && alwaysLate:
		p.lead.widen(f.margin, g.period)
		g.bias = 0
		g.settled = g.period
	case g.slipping() && (g.bias > 0 || !p.reported):
		g.forget()
	}
}
