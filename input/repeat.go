package input

import (
	"slices"
	"time"
)

// A button that is held repeats first after the delay, and then at the interval. Repeats are worked out
// again in a replay, so these are part of the recording format.
const (
	repeatDelay    = 400 * time.Millisecond
	repeatInterval = time.Second / 15
)

// Repeated reports whether any of the buttons went down since the last tick, or has been held for long enough
// to count again: after 0.4 seconds, and then 15 times a second. It is for moving through a menu, and is the same
// for keys, mouse buttons, pads and sticks.
func (s *State) Repeated(buttons ...Button) bool {
	repeats := func(b Button) bool { return b < buttonCount && s.repeats[b] }
	return s.Pressed(buttons...) || slices.ContainsFunc(buttons, repeats)
}

// Elapse tells how long a tick is, so that held buttons repeat. Call it once the tick's events are applied.
// The engine does.
func (s *State) Elapse(dt time.Duration) {
	if !s.hasPress && !s.repeating {
		return
	}
	s.repeating = false
	for b := range buttonCount {
		left := &s.untilRepeat[b]
		switch {
		case s.values[b] < downAt:
			*left = 0
		case s.presses[b] > 0 && b.pushable():
			*left = repeatDelay
		case *left == 0: // it came to be held with no press, as during a pause
		case *left > dt:
			*left -= dt
		default:
			overdue := dt - *left
			*left = repeatInterval - overdue%repeatInterval
			s.repeats[b] = true
		}
		s.repeating = s.repeating || *left > 0
	}
}
