package loop

import (
	"cmp"
	"time"
)

const (
	firstProbe  = 1200 * time.Millisecond
	secondProbe = 500 * time.Millisecond // the gaps grow from here, as the period becomes exact
	rarestProbe = 2 * time.Minute
	giveUpFor   = 10 * time.Minute

	maxProbeFrames = 2 * (maxQueue + 1)
	slowestProbed  = time.Second / 15 // frames further apart do not look smooth in any case
	probeTrust     = 8                // refreshes that a probe's period counts as
)

// A probe locates the refreshes where a cap keeps a driver's queue empty, so that no swap ever waits.
// Now and then it sends frames for every refresh, until one has to.
type probe struct {
	frames int           // sent so far; zero between probes
	began  time.Duration // when the frame before them was swapped
	next   time.Duration // when a probe is due, unless a refresh is timed first
	gap    time.Duration // before that
	noGrid bool          // refresh is variable, or vsync is ignored
}

// postpone puts the next probe off by the current gap.
func (p *probe) postpone(now time.Duration) { p.next = now + max(p.gap, secondProbe) }

// unblocked takes a frame that did not wait.
func (p *probe) unblocked(now, period time.Duration, g *grid) {
	ahead := times(p.frames, period) - (now - p.began)
	switch {
	case ahead > (maxQueue+1)*period: // more than any queue holds
		p.ruleOut(now, g)
	case p.frames >= maxProbeFrames:
		p.giveUp(now, g)
	}
}

// blocked takes the instant at which a frame was let go, and places or corrects the grid by it.
func (p *probe) blocked(timestamp, period time.Duration, g *grid) {
	fits := g.proven && (timestamp-g.nearest(timestamp)).Abs() < period/3
	switch {
	case fits:
		g.refine(timestamp)
		g.at = timestamp
		p.gap = min(3*max(p.gap, secondProbe), rarestProbe)
	case g.proven && p.gap == secondProbe:
		// So soon after the first probe, only a display that refreshes when a frame comes is this far off.
		p.ruleOut(timestamp, g)
		return
	default:
		*g = newGrid(timestamp, period, probeTrust)
		g.proven = true
		p.gap = secondProbe
	}

	p.frames = 0
	p.noGrid = false
	p.postpone(timestamp)
}

// ruleOut concludes that the display has no grid.
func (p *probe) ruleOut(now time.Duration, g *grid) {
	p.giveUp(now, g)
	p.noGrid = true
}

// giveUp concludes only that probes do not find one.
func (p *probe) giveUp(now time.Duration, g *grid) {
	g.forget()
	*p = probe{next: now + giveUpFor}
}

// probeDue reports whether the refreshes have gone unseen for too long, and frames can outrun them.
func (p *pacer) probeDue(now time.Duration) bool {
	known := p.grid.proven || p.display.nominal() != 0
	untilReady := now - p.ended + p.work.Quantile(0.9)
	canHurry := untilReady < p.refresh()*3/4
	needed := p.capBinds() && p.cap < slowestProbed && !p.reported
	return now >= p.probe.next && needed && known && canHurry
}

// planProbe sends a frame at once, for the refresh after the last frame's.
func (p *pacer) planProbe() schedule {
	if p.probe.frames == 0 {
		p.probe.began = p.swapped
	}
	p.probe.frames++
	p.cadence.due += p.cadence.interval
	refresh := p.refresh()
	return schedule{by: byProbe, slot: cmp.Or(p.last.slot, p.at) + refresh, target: refresh}
}

// inferFromProbe looks for a wait in the swap, or in the drawing, where some drivers have it.
func (p *pacer) inferFromProbe(f *flight, m marks) (shown time.Duration) {
	sent := p.probe.frames
	usualSwap := max(p.busy.Median()-p.work.Median(), 0)
	workSpread := p.work.Quantile(0.9) - p.work.Quantile(0.1)
	switch {
	case m.ended-m.swapped > usualSwap+leastWait:
		p.probe.blocked(m.ended, f.target, &p.grid)
	case m.drawn-m.started <= p.predictedWork():
		p.probe.unblocked(m.ended, f.target, &p.grid)
	case workSpread < strictTolerance(f.target)/2:
		p.probe.blocked(m.drawn-p.work.Median(), f.target, &p.grid)
	default: // uneven work hides when the wait ended
		p.probe.giveUp(m.ended, &p.grid)
		if !p.capSkips() { // the display can set the pace all the same
			p.grid = newGrid(m.ended, f.target, nominalTrust)
			p.grid.jitter = f.target / 8
			p.last.slot = 0
		}
	}

	if p.probe.frames == 0 && p.grid.proven {
		// The frames of the probe are shown one a refresh, after the frame before them.
		p.shown = p.grid.after(p.probe.began) + times(sent, f.target)
		p.cadence.due += p.shown - f.slot
		p.last.slot = p.shown
		p.blind = true
		p.lead.start(f.target/2, p.predictedWork())
	}
	return f.slot
}
