package loop

import (
	"time"

	"github.com/takt-engine/takt/internal/recent"
)

const (
	snapWindow    = 20  // frames by which to judge whether intervals cluster
	maxQueue      = 3   // frames that a driver may accept without blocking
	repayPerMille = 3   // of a step: too little to see
	periodMemory  = 600 // refreshes over which the period is averaged
)

// A snapper turns noisy frame intervals into whole refresh periods, while they cluster around
// multiples of one. What it holds back or advances stays in leftover and is repaid gradually.
type snapper struct {
	intervals recent.Durations
	period    time.Duration // zero while intervals don't cluster
	sum       time.Duration // of the intervals that period is the mean of
	refreshes time.Duration // how many periods those spanned
	leftover  time.Duration // real time less the time handed out
	refill    int           // short frames to expect while the driver's queue fills again
}

// step returns the time by which to advance after a frame that took interval.
func (s *snapper) step(interval time.Duration) time.Duration {
	s.measure(interval)
	if s.period == 0 {
		return s.pass(interval)
	}
	if interval < s.period*3/4 && s.refill == 0 && s.leftover+interval < s.period*3/4 {
		return interval // not a queue filling, nor the sequel to a late wake-up: a faster display
	}
	s.refill = max(s.refill-1, 0)
	if interval > s.period*5/4 {
		s.refill = maxQueue
	}
	s.leftover += interval
	// A swap may return late but never early, so round down more than up.
	return s.handOut(max((s.leftover+s.period/4)/s.period, 1) * s.period)
}

// stepAsPlanned is step for a frame whose number of refreshes was chosen beforehand. Intervals lag
// behind those choices, so only a debt of well over one refresh counts as a late frame.
func (s *snapper) stepAsPlanned(interval time.Duration, plan schedule) time.Duration {
	s.forget()
	s.leftover += interval
	period := plan.target / time.Duration(plan.refreshes)
	return s.handOut(plan.target + max((s.leftover-plan.target-period*3/4)/period, 0)*period)
}

// handOut returns whole, with as much of the leftover as cannot be seen.
func (s *snapper) handOut(whole time.Duration) time.Duration {
	limit := whole * repayPerMille / 1000
	step := whole + min(max((s.leftover-whole)/64, -limit), limit)
	s.leftover -= step
	return step
}

// pass hands interval on unsnapped, with a brisk repayment of the leftover.
func (s *snapper) pass(interval time.Duration) time.Duration {
	repaid := min(max(s.leftover, -interval/4), interval/4)
	s.leftover -= repaid
	return interval + repaid
}

// forget drops the period, when frames no longer follow the display.
func (s *snapper) forget() {
	s.intervals.Clear()
	s.period = 0
}

// measure finds, refines or gives up the period.
func (s *snapper) measure(interval time.Duration) {
	s.intervals.Add(interval)
	switch {
	case !s.intervals.Full():
	case s.period == 0:
		s.lock(s.intervals.Median())
	case !s.clusters():
		s.forget()
	default:
		if count, near := multiple(interval, s.period); near {
			s.sum += interval
			s.refreshes += count
			s.period = s.sum / s.refreshes
		}
		if s.refreshes > periodMemory {
			s.sum, s.refreshes = s.sum-s.period*(s.refreshes/2), s.refreshes-s.refreshes/2
		}
	}
}

func (s *snapper) lock(guess time.Duration) {
	if guess < shortestRefresh {
		return
	}
	var near int
	if near, s.sum, s.refreshes = s.around(guess); near >= snapWindow*17/20 {
		s.period = s.sum / s.refreshes
	}
}

// clusters reports whether recent frames lie on the period's grid. Timer noise cancels out from
// one interval to the next, so a sum that strays means that the period has changed.
func (s *snapper) clusters() bool {
	near, sum, refreshes := s.around(s.period)
	return near >= snapWindow*13/20 && (sum-refreshes*s.period).Abs() <= 2*tolerance(s.period)
}

// around sums up the recent intervals that are near a multiple of period.
func (s *snapper) around(period time.Duration) (near int, sum, refreshes time.Duration) {
	for _, interval := range s.intervals.Sorted() {
		if count, ok := multiple(interval, period); ok {
			near, sum, refreshes = near+1, sum+interval, refreshes+count
		}
	}
	return near, sum, refreshes
}

func multiple(interval, period time.Duration) (count time.Duration, near bool) {
	count = (interval + period/2) / period
	return count, count > 0 && (interval-count*period).Abs() <= tolerance(period)
}

func tolerance(period time.Duration) time.Duration { return min(period/6, 700*time.Microsecond) }
