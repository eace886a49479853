package loop

import (
	"fmt"
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

const (
	minSpeed = 0.01
	maxSpeed = 100
)

// Style returns the style in use.
func (l *Loop) Style() Style { return l.stepper.style }

// SetStyle changes the style without a jump on screen. The zero Style means [Smooth].
func (l *Loop) SetStyle(style Style) {
	if style.Step == nil {
		style = Smooth
	}
	l.stepper.change(style, l.stepper.tick)
}

// TickLength returns the length of a fixed tick: the nearest whole nanosecond to the rate's period.
func (l *Loop) TickLength() time.Duration { return l.stepper.tick }

// SetTickRate changes the ticks a second without a jump on screen.
func (l *Loop) SetTickRate(hz float64) error {
	if err := CheckRate(hz); err != nil {
		return fmt.Errorf("tick rate: %w", err)
	}
	l.stepper.change(l.stepper.style, period(hz))
	return nil
}

// Holding reports whether the frame in progress may wait between drawing and the swap. Only then
// does the GPU gain from a flush.
func (l *Loop) Holding() bool { return l.holding }

// SetFrameCap changes the most frames a second. Zero lifts the cap.
func (l *Loop) SetFrameCap(hz float64) error {
	if hz == 0 {
		l.pacer.cap = 0
		return nil
	}
	if err := CheckRate(hz); err != nil {
		return fmt.Errorf("frame cap: %w", err)
	}
	l.pacer.cap = period(hz)
	return nil
}

// Speed returns the game time that passes in a unit of real time.
func (l *Loop) Speed() float64 { return l.stepper.speed }

// SetSpeed sets slow or fast motion. Fixed ticks keep their length, and come less or more often.
func (l *Loop) SetSpeed(speed float64) error {
	if speed >= minSpeed && speed <= maxSpeed {
		l.stepper.speed = speed
		return nil
	}
	return fmt.Errorf("%v is not a usable speed: choose from %v to %v, or pause", speed, minSpeed, maxSpeed)
}

// Paused reports whether ticks are held.
func (l *Loop) Paused() bool { return l.stepper.paused }

// SetPaused holds or resumes ticks. Input and drawing go on.
func (l *Loop) SetPaused(paused bool) { l.stepper.paused = paused }

// Step pauses the loop, and has the next update run one tick all the same.
func (l *Loop) Step() {
	l.stepper.paused = true
	l.stepper.singles++
}

// Elapsed returns the real time that the frame in progress stands for. It is zero in the first.
func (l *Loop) Elapsed() time.Duration { return l.elapsed }

// Instant returns the real time, from the first frame, that the call in progress stands for. In Update that is when
// the tick fell due, so fixed ticks are evenly spaced however they fall into frames. Elsewhere it is the frame's.
func (l *Loop) Instant() time.Duration { return l.handed - l.stepper.overdue }

// Totals accounts for a run's time. Under a style that accumulates, with nothing changed on the way,
// Real is the sum of the other durations.
type Totals struct {
	Real      time.Duration // from the first frame to the latest
	Ticked    time.Duration // spent in ticks: the game's own time
	Dropped   time.Duration // given up to the cap on catching up
	Remainder time.Duration // carried towards the next tick
	Leftover  time.Duration // held back to keep steps even, and still to be repaid; negative if advanced
	Idle      time.Duration // spent in Hooks.Idle
	Ticks     int64
}

// Totals returns the account so far.
func (l *Loop) Totals() Totals {
	t := l.stepper.totals
	t.Real = l.pacer.at - l.origin
	t.Remainder = l.stepper.carry
	t.Leftover = l.ledger.leftover
	t.Idle = l.idle.total
	return t
}

// A Span times a named part of a frame, for the account of why the frame was late.
type Span struct {
	loop  *Loop
	name  string
	outer string // the span that it lies in
	start time.Duration
}

// Span starts a span:
//
//	defer l.Span("pathfinding").End()
func (l *Loop) Span(name string) Span {
	outer := l.doing.span
	l.doing.setSpan(name)
	return Span{loop: l, name: name, outer: outer, start: l.clock.Now()}
}

// End adds the time since the span's start to the frame in progress.
func (s Span) End() {
	l := s.loop
	if l.timing != nil && l.running { // before the first frame there is no timeline to put it on
		l.timing.AddSpan(s.name, l.doing.phase, s.start-l.origin, l.clock.Now()-s.start)
	}
	if l.doing.span == s.name { // spans need not nest
		l.doing.setSpan(s.outer)
	}
}

// Timing returns the recorder that the loop was set up with, or nil.
func (l *Loop) Timing() *timing.Recorder { return l.timing }
