package loop

import (
	"cmp"
	"math"
	"time"
)

// A stepper keeps the books of game time, and runs the ticks that its style plans.
type stepper struct {
	style      Style
	tick       time.Duration
	maxCatchUp time.Duration
	speed      float64
	paused     bool
	singles    int // ticks asked for while paused

	carry    time.Duration
	rests    bool          // the style paces its own frames
	lastTick time.Duration // the length of the tick that is being blended across
	totals   Totals
	shown    time.Duration // the game time of the last picture
}

// An advance is what one frame did to game time.
type advance struct {
	ticks                int
	dropped, rest, shown time.Duration
}

func (s *stepper) advance(elapsed, target time.Duration, update func(time.Duration) error) (advance, error) {
	var done advance
	plan := Plan{Ticks: s.singles, Length: s.tick}
	if !s.paused {
		// A low cap asks for long frames, and those are not stalls.
		limit := scale(max(s.maxCatchUp, 2*target), max(s.speed, 1))
		budget := Budget{scale(elapsed, s.speed), s.carry, s.tick, int(math.Ceil(float64(limit) / float64(s.tick))), s.speed}
		plan = s.style.Step(budget)
		done.dropped = max(budget.Carried+budget.Elapsed-time.Duration(plan.Ticks)*plan.Length-plan.Carry, 0)
		s.carry, s.rests = plan.Carry, plan.Rest > 0
		s.totals.Dropped += done.dropped
	} else if s.rests || target == 0 {
		plan.Rest = min(s.tick, idlePeriod) // nothing else would keep a paused loop from racing
	}
	s.singles = 0
	done.rest = plan.Rest
	for wasPaused := s.paused; done.ticks < plan.Ticks && s.paused == wasPaused; done.ticks++ {
		s.lastTick = plan.Length
		s.totals.Ticks++
		s.totals.Ticked += plan.Length
		if update != nil {
			if err := update(plan.Length); err != nil {
				return done, err
			}
		}
	}
	if s.paused { // a tick that pauses drops those that were to follow it
		s.totals.Dropped += time.Duration(plan.Ticks-done.ticks) * plan.Length
	}
	shown := s.totals.Ticked - s.behind()
	done.shown, s.shown = shown-s.shown, shown
	return done, nil
}

// steerable reports whether fixed ticks are being blended, at the speed of real time.
func (s *stepper) steerable() bool {
	return s.style.Blend && !s.paused && s.speed == 1 && cmp.Or(s.lastTick, s.tick) == s.tick
}

// behind returns how much older the picture is than the last tick.
func (s *stepper) behind() time.Duration {
	if !s.style.Blend {
		return 0
	}
	return s.tick - s.carry
}

func (s *stepper) blend() float32 {
	return float32(min(max(1-float64(s.behind())/float64(cmp.Or(s.lastTick, s.tick)), 0), 1))
}

// change takes a new style and tick, and sets the carry so that the picture stays where it is.
func (s *stepper) change(style Style, tick time.Duration) {
	behind, blended := s.behind(), s.style.Blend
	s.style, s.tick = style, tick
	switch {
	case s.totals.Ticks == 0:
	case style.Blend:
		s.carry = tick - behind
	case blended:
		s.carry = -behind
	default:
		s.carry = min(s.carry, tick-1)
	}
}
