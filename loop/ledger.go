package loop

import "time"

const (
	maxLeftover = 100 * time.Millisecond // beyond this, time is handed out or held back at once
	wholeRatio  = 0.0025                 // how near to one the rates of ticks and frames must be
	maxSlide    = 500 * time.Microsecond // in one frame: under a pixel at 1200 a second

	briskRepayment  = 4  // a step changes by at most one part in this many
	gentleRepayment = 64 // one part in this many of the leftover is repaid in a frame
)

// A ledger hands real time out to the game. Where frames come on a beat it hands out whole beats, so
// that timer noise never reaches the screen, and settles what is left over too slowly to see.
type ledger struct {
	leftover time.Duration // real time less the time handed out
	slide    time.Duration // what is left of a shift of the ticks against the frames
}

// pass returns the time that passed, with a brisk repayment of the leftover.
func (l *ledger) pass(passed time.Duration) time.Duration {
	l.slide = 0
	repayment := clamp(l.leftover, passed/briskRepayment)
	return l.settle(passed, passed+repayment)
}

// snap returns step, with a gentle repayment of the leftover.
func (l *ledger) snap(passed, step time.Duration) time.Duration {
	l.slide = 0
	owed := l.leftover + passed - step
	repayment := clamp(owed/gentleRepayment, unnoticed(step))
	return l.settle(passed, step+repayment)
}

// steer returns about step, such that the frame shows the newest tick whole, with nothing to blend.
// Frames and ticks are in step every unit, and carry is how far the game is into its next tick.
//
// The rates need not match exactly. What that leaves over builds up, until the ticks are slid along
// by one unit, through the blend, over a second or so.
func (l *ledger) steer(passed, step, carry, tick, unit time.Duration) time.Duration {
	if l.slide == 0 {
		toTickEnd := tick - 1 - (carry + step)
		l.slide = offMultiple(offMultiple(toTickEnd, tick), unit)

		// These limits are over a unit apart, so that one slide never calls for another one back.
		owed := l.leftover + passed - step - l.slide
		switch {
		case owed > unit*5/8:
			l.slide += unit
		case owed < -unit*5/8:
			l.slide -= unit
		}
	}

	shift := clamp(l.slide, unnoticed(step))
	l.slide -= shift
	return l.settle(passed, step+shift)
}

// unnoticed returns the most by which a step can change without that being seen.
func unnoticed(step time.Duration) time.Duration { return min(step/60, maxSlide) }

// settle books a step, and changes it if the leftover would otherwise pass its bound.
func (l *ledger) settle(passed, step time.Duration) time.Duration {
	owed := l.leftover + passed
	l.leftover = min(clamp(owed-step, maxLeftover), owed)
	return owed - l.leftover
}

// commonUnit returns the shorter of a beat and a tick, as a part of the tick, if the longer is about
// a whole number of it. Otherwise it returns zero.
func commonUnit(beat, tick time.Duration) time.Duration {
	shorter := min(beat, tick)
	longer := max(beat, tick)
	switch {
	case shorter == 0 || scale(beat, wholeRatio) > maxSlide/2: // slides could not keep up
		return 0
	case !near(longer.Round(shorter), longer, wholeRatio):
		return 0
	}
	return split(tick, divide(tick, shorter))
}
