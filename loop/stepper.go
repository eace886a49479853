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
	overdue  time.Duration // the real time since the tick in progress fell due
}

// A progress is what one frame did to game time.
type progress struct {
	ticks   int
	dropped time.Duration // what was neither ticked nor carried
	rest    time.Duration // the plan's
	shown   time.Duration // by how much the picture moved on
}

// advance runs a frame's ticks. target is the interval that the frame aims at, or zero.
func (s *stepper) advance(elapsed, target time.Duration, update func(time.Duration) error) (progress, error) {
	plan, dropped := s.plan(elapsed, target)
	s.singles = 0
	done := progress{dropped: dropped, rest: plan.Rest}

	wasPaused := s.paused
	speed := s.speed
	defer func() { s.overdue = 0 }()
	for done.ticks < plan.Ticks && s.paused == wasPaused {
		if !wasPaused {
			toCome := times(plan.Ticks-done.ticks-1, plan.Length) + plan.Carry
			s.overdue = scale(toCome, 1/speed)
		}
		s.lastTick = plan.Length
		s.totals.Ticks++
		s.totals.Ticked += plan.Length
		if update != nil {
			if err := update(plan.Length); err != nil {
				return done, err
			}
		}
		done.ticks++
	}
	if s.paused { // a tick that pauses drops those that were to follow it
		s.totals.Dropped += times(plan.Ticks-done.ticks, plan.Length)
	}

	shown := s.totals.Ticked - s.behind()
	done.shown = shown - s.shown
	s.shown = shown
	return done, nil
}

// plan asks the style what a frame does, and books the time that it carries and drops.
func (s *stepper) plan(elapsed, target time.Duration) (plan Plan, dropped time.Duration) {
	if s.paused {
		plan = Plan{Ticks: s.singles, Length: s.tick}
		if s.rests || target == 0 {
			plan.Rest = min(s.tick, idlePeriod) // nothing else would keep a paused loop from racing
		}
		return plan, 0
	}

	// A low cap asks for long frames, and those are not stalls.
	limit := scale(max(s.maxCatchUp, 2*target), max(s.speed, 1))
	budget := Budget{
		Elapsed:  scale(elapsed, s.speed),
		Carried:  s.carry,
		Tick:     s.tick,
		MaxTicks: int(math.Ceil(float64(limit) / float64(s.tick))),
		Speed:    s.speed,
	}
	plan = s.style.Step(budget)

	owed := budget.Carried + budget.Elapsed
	dropped = max(owed-times(plan.Ticks, plan.Length)-plan.Carry, 0)
	s.totals.Dropped += dropped
	s.carry = plan.Carry
	s.rests = plan.Rest > 0
	return plan, dropped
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
	length := cmp.Or(s.lastTick, s.tick)
	blend := 1 - float64(s.behind())/float64(length)
	return float32(min(max(blend, 0), 1))
}

// change takes a new style and tick, and sets the carry so that the picture stays where it is.
func (s *stepper) change(style Style, tick time.Duration) {
	behind := s.behind()
	blended := s.style.Blend
	s.style = style
	s.tick = tick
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
