package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

// The range of tick rates and frame caps, in Hz.
const (
	MinRate = 1
	MaxRate = 10_000
)

// Stop ends a run without an error when a hook returns it.
var Stop = errors.New("loop stopped") //nolint:revive,staticcheck // a signal like fs.SkipDir, not a failure

// Config sets up a loop. The zero value is a smooth loop at 60 ticks a second with no cap.
type Config struct {
	Style    Style
	TickRate float64 // ticks a second
	FrameCap float64 // frames a second at most, apart from vsync

	// MaxCatchUp is the most real time that one frame makes up for; the rest is dropped, so that
	// slow ticks cannot bring ever more ticks. Zero means an eighth of a second.
	MaxCatchUp time.Duration

	Clock   Clock            // nil means SystemClock
	Limiter Limiter          // nil means a sleep and a short learnt spin, on Clock
	Timing  *timing.Recorder // nil records nothing
}

// Hooks are the parts of a frame, in the order that they are called. Any may be nil.
type Hooks struct {
	// Display describes where frames go. It is asked at the start of each.
	Display func() Display
	// Input pumps events, once a frame.
	Input func() error
	// Update advances the game by dt, any number of times a frame.
	Update func(dt time.Duration) error
	// Render draws the game, blend of the way from its last state but one (0) to its last (1).
	// It should end by flushing, if [Loop.Holding].
	Render func(blend float32) error
	// Present swaps. With vsync on, the frame before should stay up for that many refreshes.
	Present func(refreshes int)
}

// Display is what the loop needs to know of the screen.
type Display struct {
	VSync     bool    // was asked for; the loop finds out whether it works
	Rate      float64 // as the monitor reports it, or zero
	Minimised bool
}

// A Loop runs frames. Only [Loop.Post] may be called from another goroutine.
type Loop struct {
	clock   Clock
	limiter Limiter
	timing  *timing.Recorder
	pacer   pacer
	stepper stepper
	mailbox mailbox

	running bool
	holding bool
	origin  time.Duration // when the first frame began
	rested  time.Duration // the earliest start of the next frame
	elapsed time.Duration
	phase   timing.Phase
}

// marks are the instants that divide a frame.
type marks struct {
	due, started, polled, updated, drawn, swapped, ended time.Duration
}

// New returns a loop, or says which setting is out of range.
func New(config Config) (*Loop, error) {
	if config.MaxCatchUp < 0 {
		return nil, fmt.Errorf("MaxCatchUp is %v: use a positive time, or zero for the default", config.MaxCatchUp)
	}
	l := &Loop{clock: config.Clock, limiter: config.Limiter, timing: config.Timing, pacer: newPacer()}
	if l.clock == nil {
		l.clock = SystemClock{}
	}
	if l.limiter == nil {
		l.limiter = newSpinLimiter(l.clock)
	}
	l.stepper = stepper{speed: 1, maxCatchUp: cmp.Or(config.MaxCatchUp, time.Second/8)}
	l.SetStyle(config.Style)
	if err := errors.Join(l.SetTickRate(cmp.Or(config.TickRate, 60)), l.SetFrameCap(config.FrameCap)); err != nil {
		return nil, err
	}
	return l, nil
}

// Run runs frames until ctx is done or a hook returns an error. It returns that error unless it is
// [Stop]. Functions that were posted by then are run before it returns.
func (l *Loop) Run(ctx context.Context, hooks Hooks) error {
	l.mailbox.setClosed(false)
	defer l.mailbox.run()
	defer l.mailbox.setClosed(true)
	for ctx.Err() == nil {
		if err := l.Frame(&hooks); errors.Is(err, Stop) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

// Frame runs one frame, for a caller that has a loop of its own.
func (l *Loop) Frame(hooks *Hooks) error {
	var m marks
	s := l.begin(hooks, &m)

	l.phase = timing.Input
	l.mailbox.run()
	if hooks.Input != nil {
		if err := hooks.Input(); err != nil {
			return err
		}
	}
	m.polled = l.clock.Now()

	l.phase = timing.Update
	steps, err := l.stepper.advance(l.elapsed, s.target, hooks.Update)
	if err != nil {
		return err
	}
	m.updated = l.clock.Now()

	l.phase = timing.Render
	if hooks.Render != nil && s.by != byIdling {
		if err := hooks.Render(l.stepper.blend()); err != nil {
			return err
		}
	}
	m.drawn = l.clock.Now()

	if s.swap > m.drawn {
		l.limiter.WaitUntil(s.swap)
	}
	m.swapped = l.clock.Now()
	if hooks.Present != nil && s.by != byIdling {
		hooks.Present(s.refreshes)
	}
	m.ended = l.clock.Now()

	l.end(s, m, steps)
	return nil
}

// begin plans a frame, waits for its start and works out the time that it stands for.
func (l *Loop) begin(hooks *Hooks, m *marks) schedule {
	var display Display
	if hooks.Display != nil {
		display = hooks.Display()
	}
	now, even := l.clock.Now(), l.stepper.style.Even
	if !l.running {
		l.running, l.origin = true, now
		l.pacer.start(now)
		m.due, m.started = now, now
		if display.Minimised {
			return schedule{by: byIdling}
		}
		return schedule{refreshes: 1}
	}
	s := l.pacer.plan(now, display, even)
	if l.rested > s.wake {
		s.wake, s.exactWake = l.rested, s.by != byIdling
		s.target = max(s.target, l.stepper.tick)
	}
	m.due, l.holding = max(s.wake, now), s.swap != 0
	if s.wake > now && s.exactWake {
		l.limiter.WaitUntil(s.wake)
	} else if s.wake > now {
		l.clock.Sleep(s.wake)
	}
	m.started = l.clock.Now()
	l.elapsed = l.pacer.elapsed(s, m.started, even)
	return s
}

// end learns from the frame and records it.
func (l *Loop) end(s schedule, m marks, steps advance) {
	l.rested = 0
	if steps.rest > 0 {
		l.rested = m.started + steps.rest
	}
	p := &l.pacer
	f := timing.Frame{
		Start: p.ended - l.origin, Interval: m.ended - p.ended, Target: s.target,
		Input: m.polled - m.started, Update: m.updated - m.polled, Render: m.drawn - m.updated, Swap: m.ended - m.swapped,
		Wait: m.started - p.ended + m.swapped - m.drawn, WakeLate: m.started - m.due,
		GPU: timing.Absent, Latency: m.swapped - m.started, Ticks: int32(steps.ticks), Dropped: steps.dropped,
		First: p.last.by == byIdling, Minimised: s.by == byIdling,
	}
	if s.swap > m.drawn {
		f.WakeLate += m.swapped - s.swap
	}
	// A display sets the time at which the swap returns; otherwise the loop sets that of the call.
	shown := m.swapped - p.swapped
	if s.by == byDisplay {
		shown = f.Interval
	}
	if s.target > 0 {
		f.PacingError = shown - s.target
	}
	if !l.stepper.paused {
		f.AnimationError = scale(steps.shown, 1/l.stepper.speed) - shown
	}
	f.Missed = int32(p.observe(s, m))
	if l.timing != nil {
		l.timing.Add(&f)
	}
}

// CheckRate reports why hz cannot be a tick rate or a frame cap.
func CheckRate(hz float64) error {
	if hz >= MinRate && hz <= MaxRate {
		return nil
	}
	return fmt.Errorf("%v is not a usable rate: choose from %d to %d Hz", hz, MinRate, MaxRate)
}

func period(hz float64) time.Duration { return time.Duration(math.Round(float64(time.Second) / hz)) }
