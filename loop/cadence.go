package loop

import "time"

// capYields is how near a cap must be to a divisor of the display's rate to give way to it.
const capYields = 0.004

// A cadence is the row of evenly spaced instants that keeps a cap. Each frame takes one, even if it
// is shown at a refresh nearby, so the mean rate is exact.
type cadence struct {
	due      time.Duration // the last one taken
	interval time.Duration // zero while there is no row
}

// next takes the next instant. A row of a new interval starts from the last frame.
func (c *cadence) next(interval, last time.Duration) time.Duration {
	if !near(c.interval, interval, 2*capYields) {
		c.due = last
	}
	c.interval = interval
	c.due += interval
	return c.due
}

// skipTo passes over the instants up to t. The row stays where it is, so no burst follows a miss.
func (c *cadence) skipTo(t time.Duration) time.Duration {
	if t >= c.due {
		skipped := (t-c.due)/c.interval + 1
		c.due += skipped * c.interval
	}
	return c.due
}

// onRefreshes returns the interval that a cap comes to on a display, and whether that is a whole
// number of refreshes.
func onRefreshes(limit, refresh time.Duration) (interval time.Duration, whole bool) {
	rounded := max(limit.Round(refresh), refresh)
	if limit < refresh || near(rounded, limit, capYields) {
		return rounded, true
	}
	return limit, false
}
