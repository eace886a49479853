package simulate

import (
	"math"
	"time"
)

// Intervals is what a system makes of a swap interval above one.
type Intervals int

// The ways in which systems differ.
const (
	Ignored  Intervals = iota // Wayland and macOS
	Honoured                  // the frame before stays up for that many refreshes
	FromCall                  // the swap waits for that many, as in a window on Windows
)

// A Screen shows frames as a real display and its driver would.
type Screen struct {
	Rate       float64       // the true refresh rate; zero if vsync is ignored
	Variable   bool          // Rate is only the highest of a variable range
	Queue      int           // frames that the driver accepts without blocking
	BlockLater bool          // the wait lands in the next frame's first GL call
	Deadline   time.Duration // how long before a refresh a frame must come, to be taken for it
	Intervals  Intervals
	Noise      func() time.Duration // by how much a swap that blocks returns late

	freesEarly bool            // a frame leaves the queue at its deadline, not when it is shown
	pending    []time.Duration // when the queued frames will be shown
	last       time.Duration
	freeAt     time.Duration
}

// present queues a frame that the GPU finishes at drawn, and returns when it will be shown.
func (s *Screen) present(now, drawn time.Duration, refreshes int) time.Duration {
	ready := max(now, drawn)
	if s.Rate == 0 || refreshes == 0 {
		s.last = max(ready, s.last)
		s.freeAt = now
		s.pending = nil
		return s.last
	}

	ready += s.Deadline
	period := float64(time.Second) / s.Rate
	further := time.Duration(period * float64(refreshes-1))
	switch s.Intervals {
	case Honoured:
		s.last += further
	case FromCall:
		ready += further
	case Ignored:
	}
	if s.Variable {
		s.last = max(ready, s.last+time.Duration(period))
	} else {
		earliest := max(float64(ready), float64(s.last)+period/2)
		s.last = time.Duration(math.Ceil(earliest/period) * period)
	}

	s.pending = append(s.pending, s.last)
	for len(s.pending) > s.Queue {
		s.freeAt = s.pending[0]
		s.pending = s.pending[1:]
		if s.freesEarly {
			s.freeAt -= s.Deadline
		}
	}
	return s.last
}

func (s *Screen) block(clock *Clock) {
	if s.freeAt > clock.Time {
		clock.Time = s.freeAt
		if s.Noise != nil {
			clock.Time += s.Noise()
		}
	}
}
