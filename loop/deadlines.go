package loop

import (
	"cmp"
	"time"
)

// planOnDeadlines has the limiter keep an interval.
func (p *pacer) planOnDeadlines(now, interval time.Duration, even bool) schedule {
	s := schedule{by: byLimiter, target: interval}
	tooSlow := p.busy.Median() > interval && p.busy.Len() > 2 && p.lastBusy > interval
	if tooSlow {
		// A machine too slow for the cap runs flat out, not at half the rate.
		p.cadence = cadence{}
		return s
	}

	onCadence := p.last.by == byLimiter || p.last.by == byProbe
	if !onCadence || p.cadence.interval != interval {
		p.cadence = cadence{}
	}
	last := p.at
	if even {
		last = max(p.swapped-p.last.nudged, p.at)
	}
	p.cadence.next(interval, last)
	deadline := p.cadence.skipTo(now - interval*3/4)
	latest := max(last, now) + 2*interval // what a probe sent ahead is made up for bit by bit

	if refresh := p.unlocatedRefresh(interval); refresh != 0 {
		// Wherever the refreshes lie, swaps that are whole periods apart are shown that far apart.
		sinceLast := min(deadline, latest) - p.at
		s.target = max(sinceLast.Round(refresh), refresh)
		deadline = p.at + s.target
	} else {
		deadline = min(p.cadence.skipTo(last+interval/4), latest)
		s.beat = interval
	}

	if even {
		s.wake = deadline - p.predictedWork()
		s.swap = deadline
	} else {
		s.wake = deadline
		s.exactWake = true
	}
	return s
}

// unlocatedRefresh returns the period of a display that cannot show frames that far apart, or zero.
func (p *pacer) unlocatedRefresh(interval time.Duration) time.Duration {
	refresh := p.display.nominal()
	_, whole := onRefreshes(interval, cmp.Or(refresh, interval))
	if whole || !p.display.VSync || p.probe.noGrid {
		return 0
	}
	return refresh
}
