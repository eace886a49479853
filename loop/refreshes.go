package loop

import "time"

// How often a frame starts half a refresh early, to find out whether there are more refreshes.
const (
	checkUnknown   = time.Second / 2
	checkConfirmed = 20 * time.Second // when the monitor claims the rate that was found
)

// planNextRefresh aims at the first free refresh, and starts as late as is safe for it.
func (p *pacer) planNextRefresh(now time.Duration, even bool) schedule {
	refresh := p.grid.period
	s := schedule{
		by:     byRefresh,
		slot:   p.grid.nearest(p.lastShown() + refresh),
		target: refresh,
		beat:   refresh,
	}
	if !p.grid.proven {
		// It may be no display that sets this pace, so a cap still has to hold on average.
		interval := min(p.cap, refresh)
		due := min(max(p.cadence.due, now), now+2*interval)
		s.wake = due - interval
		p.cadence.due = due + interval
		return s
	}

	if p.lateInput && even {
		s.finish = busyShare(refresh)
		if p.keepsUp(refresh) && !p.early {
			s.margin = p.lead.margin
			s.wake = s.slot - s.margin - p.lead.work()
			s.delayed = s.wake > now
			p.checkForMoreRefreshes(&s, now)
		}
	}
	return s
}

// planUnderCap keeps a cap on a display, by holding the swap until shortly before the frame's refresh.
// No swap interval above one can be relied on for that.
func (p *pacer) planUnderCap(now time.Duration, even bool) schedule {
	s := p.slotUnderCap(now)
	work := p.predictedWork()
	switch {
	case p.lateInput && even && !p.blind:
		work = p.lead.work()
		s.margin = p.lead.margin
		s.finish = busyShare(s.target)
	case p.reported:
		s.margin = p.lead.margin
	default: // where a miss would go unseen, midway between two refreshes is safest
		s.margin = p.grid.period / 2
	}

	s.swap = s.slot - s.margin
	s.wake = s.swap - work
	s.delayed = s.finish != 0 && s.wake > now
	switch {
	case s.finish != 0 && s.target == p.grid.period: // the frame before keeps it from coming too soon
		s.swap = 0
	case !p.reported:
		s.swap = max(s.swap, s.slot-busyShare(p.grid.period))
	}

	if s.delayed && s.margin < p.grid.period*3/8 {
		p.checkForMoreRefreshes(&s, now)
	}
	return s
}

// slotUnderCap aims at the refresh that is nearest to the cap's cadence, and can be reached.
func (p *pacer) slotUnderCap(now time.Duration) schedule {
	g := &p.grid
	last := p.lastShown()
	if p.last.by != byRefresh && p.last.by != byProbe {
		p.cadence = cadence{}
	}
	interval, whole := onRefreshes(p.cap, g.period)
	due := p.cadence.next(interval, last)
	s := schedule{by: byRefresh, capped: true}
	if whole { // the cap follows the display's clock
		s.beat = interval
		p.cadence.due = g.nearest(due)
	}

	p.cadence.due = min(p.cadence.due, last+maxProbeFrames*interval)
	soonest := last + g.period
	latest := last + interval + max(g.period, interval/4) // what a probe sent ahead is made up for bit by bit
	wanted := g.nearest(max(min(due, latest), soonest))
	s.target = (wanted - last).Round(g.period)
	reachable := g.after(now + busyShare(p.work.Median()))
	s.slot = max(wanted, reachable)
	if s.slot-due > interval*3/4 { // too far behind to make up for
		p.cadence.due = s.slot
	}
	return s
}

// lastShown returns the refresh of the last frame, which is a guess if it was not planned for one.
func (p *pacer) lastShown() time.Duration {
	if p.last.slot == 0 {
		p.shown = p.grid.nearest(p.swapped + p.spare)
	}
	return p.shown
}

// busyShare is the part of an interval that work may fill, on a machine that keeps up.
func busyShare(interval time.Duration) time.Duration { return interval * 7 / 8 }

func (p *pacer) keepsUp(interval time.Duration) bool { return p.lead.work() < busyShare(interval) }

// checkForMoreRefreshes starts a frame half a refresh early, now and then. A loop that always swaps at
// the last moment would not notice that a display has become twice as fast, or that swaps no longer wait.
func (p *pacer) checkForMoreRefreshes(s *schedule, now time.Duration) {
	if p.reported || now < p.nextCheck {
		return
	}
	p.nextCheck = now + checkUnknown
	if p.confirmed() {
		p.nextCheck = now + checkConfirmed
	}
	s.check = true
	s.wake -= p.grid.period / 2
	if s.swap != 0 {
		s.swap -= p.grid.period / 2
	}
}
