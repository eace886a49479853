package loop

import (
	"time"

	"github.com/takt-engine/takt/internal/recent"
)

// A Limiter ends a wait as close to its deadline as it can.
type Limiter interface {
	// WaitUntil returns no earlier than the deadline, an instant of the loop's clock.
	WaitUntil(deadline time.Duration)
}

const (
	maxSpin    = 1500 * time.Microsecond // on a machine that wakes later than this, be late, not hot
	spinMargin = 5 * time.Microsecond

	overrunSleeps   = 64   // over which overruns are measured
	overrunQuantile = 0.97 // the share of them that the spin covers
)

// spinLimiter is the default: it sleeps, then spins for as long as recent sleeps overran.
type spinLimiter struct {
	clock    Clock
	overruns recent.Durations
}

func newSpinLimiter(clock Clock) *spinLimiter {
	return &spinLimiter{clock: clock, overruns: recent.New(overrunSleeps)}
}

func (l *spinLimiter) WaitUntil(deadline time.Duration) {
	spin := min(l.overruns.Quantile(overrunQuantile)+spinMargin, maxSpin)
	wake := deadline - spin
	now := l.clock.Now()
	if now < wake {
		l.clock.Sleep(wake)
		l.overruns.Add(l.clock.Now() - wake)
	} else if now < deadline {
		l.overruns.Add(0) // or a spin longer than the waits would never be unlearnt
	}
	l.clock.Spin(deadline)
}
