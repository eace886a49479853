package loop

import "time"

const (
	shortestRefresh = 1200 * time.Microsecond // no display is faster
	lowestRate      = 10                      // nor slower: Windows says 1 Hz for "the default"
	maxQueue        = 3                       // frames that a driver may accept without blocking
)

// Display is what the loop needs to know of the screen.
type Display struct {
	VSync     bool    // was asked for; the loop finds out whether it works
	Rate      float64 // as the monitor reports it, or zero
	Minimised bool
}

// A Presentation is the system's word on what became of a frame. Package window has the same type.
type Presentation = struct {
	SwapsAgo  int           // which frame: zero for the latest
	Age       time.Duration // how long ago it reached the screen
	Discarded bool          // it never did
}

// nominal returns the period that the monitor claims, or zero if it claims none.
func (d Display) nominal() time.Duration {
	if d.Rate >= lowestRate && d.Rate <= MaxRate {
		return period(d.Rate)
	}
	return 0
}

// divide returns the whole number that is nearest to d / unit.
func divide(d, unit time.Duration) int { return int(d.Round(unit) / unit) }

func times(count int, d time.Duration) time.Duration { return time.Duration(count) * d }

// split returns one of that many equal parts of d.
func split(d time.Duration, parts int) time.Duration { return d / time.Duration(parts) }

// near reports whether d is within that share of wanted.
func near(d, wanted time.Duration, share float64) bool {
	return (d - wanted).Abs() <= scale(wanted, share)
}

func clamp(d, limit time.Duration) time.Duration { return min(max(d, -limit), limit) }
