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
