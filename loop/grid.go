package loop

import "time"

const (
	periodMemory = 3600 // refreshes over which the period is averaged
	maxDoubt     = 12   // an outlier adds two, and a timestamp that fits takes one away
	maxDivisor   = 12   // of the interval between frames, in search of the period

	timerNoise = 700 * time.Microsecond // by which a timestamp may always be off
	leastBias  = 200 * time.Microsecond // that is not put down to chance

	phaseSmoothing  = 4     // a timestamp moves the grid by one part in this many of its distance
	jitterSmoothing = 16    // and likewise the jitter and the bias
	maxCreep        = 1.001 // the factor by which a settled period may still grow
)

// A grid is where a display's refreshes lie in time. It is kept from timestamps: instants
// at which a frame reached the screen, as far as the loop can tell.
type grid struct {
	period time.Duration // zero while there is no grid
	at     time.Duration // one refresh, a recent one
	proven bool          // it is a display's, and not only the beat of steady work

	span      time.Duration // that the period is measured over
	refreshes int           // in that span
	settled   time.Duration // the period once it was well known
	fitted    time.Duration // the last timestamp that was on the grid

	jitter  time.Duration // the mean distance of timestamps from the grid
	bias    time.Duration // the same with its sign
	outlier time.Duration // how far off the last timestamp was, if it did not fit
	doubt   int
}

func (g *grid) found() bool { return g.period != 0 }

func (g *grid) forget() { *g = grid{} }

// nearest returns the refresh that is nearest to t.
func (g *grid) nearest(t time.Duration) time.Duration { return g.at + (t - g.at).Round(g.period) }

// after returns the first refresh after t.
func (g *grid) after(t time.Duration) time.Duration { return g.nearest(t + g.period/2) }

// tolerance is how far from a refresh a timestamp may be. It grows with a display's own jitter.
func (g *grid) tolerance() time.Duration {
	return min(max(4*g.jitter, strictTolerance(g.period)), g.period/3)
}

func strictTolerance(period time.Duration) time.Duration { return min(timerNoise, period/6) }

// slipping reports whether timestamps keep to one side of the grid, and so drag it along. A display's
// refreshes never do; the returns of a swap that no longer waits for them do.
func (g *grid) slipping() bool { return g.bias.Abs() > max(leastBias, g.jitter*3/4) }

// creeping reports the same for a slip that is too slight to tell from the jitter, but adds up.
func (g *grid) creeping() bool { return g.period > scale(g.settled, maxCreep) }

// newGrid starts one from a timestamp and a rough period, which counts as that many refreshes.
func newGrid(t, period time.Duration, weight int) grid {
	return grid{
		period:    period,
		at:        t,
		span:      times(weight, period),
		refreshes: weight,
		settled:   period,
		fitted:    t,
	}
}

// track checks a timestamp against the grid. One that fits refines it, and any other adds doubt.
func (g *grid) track(t time.Duration) {
	refresh := g.nearest(t)
	off := t - refresh
	if refresh > g.at && off.Abs() <= g.tolerance() {
		g.refine(t)
		g.at = refresh + off/phaseSmoothing
		g.jitter += (off.Abs() - g.jitter) / jitterSmoothing
		g.bias += (off - g.bias) / jitterSmoothing
		g.outlier = 0
		g.doubt = max(g.doubt-1, 0)
		return
	}

	if g.outlier != 0 && (off-g.outlier).Abs() <= g.tolerance() { // twice alike: the phase has jumped
		g.at = t
		g.fitted = t
		off = 0
	}
	g.outlier = off
	g.doubt += 2
}

// refine lengthens the span that the period is measured over, up to a timestamp.
func (g *grid) refine(t time.Duration) {
	count := divide(t-g.fitted, g.period)
	g.span += t - g.fitted
	g.refreshes += count
	g.period = split(g.span, g.refreshes)
	g.fitted = t

	if g.refreshes < nominalTrust {
		g.settled = g.period
	}
	if g.refreshes > max(periodMemory, 4*count) {
		g.refreshes /= 2
		g.span = times(g.refreshes, g.period)
	}
}

// subdivide takes a timestamp between two refreshes as a sign that there are more of them.
func (g *grid) subdivide(t time.Duration) {
	for parts := 2; parts <= maxDivisor && split(g.period, parts) >= shortestRefresh; parts++ {
		part := split(g.period, parts)
		if offMultiple(t-g.at, part).Abs() <= strictTolerance(part) {
			g.period = part
			g.settled = part
			g.refreshes *= parts
			return
		}
	}
	g.forget()
}
