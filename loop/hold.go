package loop

import "time"

// settleFrames is how long a driver's queue may take to fill once frames are being held.
const settleFrames = 24

// A holder keeps a cap that is below the display's rate, by showing each frame for a whole number
// of refreshes. A held swap need not block, so single intervals say little of the period: it is
// taken from their sum.
type holder struct {
	frames         int
	sum, refreshes time.Duration
	owed           time.Duration // by which whole refreshes have fallen short of the cap
}

// period refines a rough period of the display.
func (h *holder) period(rough time.Duration) time.Duration {
	const weight = 32 // of the rough one, in refreshes
	return (h.sum + weight*rough) / (h.refreshes + weight)
}

// next returns for how many refreshes to show the next frame.
func (h *holder) next(limit, period time.Duration) time.Duration {
	count := max((limit+period/2)/period, 1)
	if limit > period && (limit-count*period).Abs() > limit/50 { // not near a divisor of the rate
		count = (h.owed + limit + period/2) / period
		h.owed += limit - count*period
	}
	return count
}

// observe takes the interval of a frame that was planned as s.
func (h *holder) observe(s schedule, interval, limit time.Duration) {
	period := s.target / time.Duration(s.refreshes)
	if h.frames++; h.frames < settleFrames || interval > (limit+period*9/10)/period*period+period*3/4 {
		return
	}
	h.sum += interval
	if h.refreshes += time.Duration(s.refreshes); h.refreshes > 8*periodMemory {
		h.sum, h.refreshes = h.sum/h.refreshes*periodMemory*4, periodMemory*4
	}
}
