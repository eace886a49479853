package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/takt-engine/takt/loop/internal/stall"
	"github.com/takt-engine/takt/loop/timing"
)

// The range of tick rates and frame caps, in Hz.
const (
	MinRate = 1
	MaxRate = 10_000
)

const (
	defaultTickRate   = 60
	defaultMaxCatchUp = time.Second / 8
)

// Stop ends a run without an error when a hook returns it.
var Stop = errors.New("loop stopped") //nolint:revive,staticcheck // a signal like fs.SkipDir, not a failure

// Config sets up a loop. The zero value is a smooth loop at 60 ticks a second with no cap.
type Config struct {
	Style    Style
	TickRate float64 // ticks a second
	FrameCap float64 // frames a second at most, apart from vsync

	// NoLateInput starts each frame as soon as the last is swapped. By default, under vsync, an even
	// style waits, and reads its input as shortly before the refresh as is safe.
	NoLateInput bool

	// MaxCatchUp is the most real time that one frame makes up for; the rest is dropped, so that
	// slow ticks cannot bring ever more ticks. Zero means an eighth of a second.
	MaxCatchUp time.Duration

	// ProfileLabels labels the samples of a CPU profile with the "phase" and the "span" that they fall in.
	// It replaces any labels that the loop's goroutine has.
	ProfileLabels bool

	Clock   Clock            // nil means SystemClock
	Limiter Limiter          // nil means a sleep and a short learnt spin, on Clock
	Timing  *timing.Recorder // nil records nothing
}

// Hooks are the parts of a frame, in the order that they are called. Any may be nil.
type Hooks struct {
	// Display describes where frames go. It is asked at the start of each.
	Display func() Display
	// Shown returns the system's next report on an earlier frame, if there is one. Leave it nil where
	// none will come: the loop then infers from the swaps when frames were shown.
	Shown func() (Presentation, bool)
	// Input pumps events, once a frame.
	Input func() error
	// Update advances the game by dt, any number of times a frame.
	Update func(dt time.Duration) error
	// Render draws the game, blend of the way from its last state but one (0) to its last (1).
	// It should end by flushing, if [Loop.Holding].
	Render func(blend float32) error
	// Finish waits until the GPU has drawn the frame, or for the time given. It lets a loop that reads
	// input late allow for the GPU's work, which it would otherwise learn from missed refreshes.
	Finish func(timeout time.Duration)
	// Present swaps, with that swap interval. It is always 1: systems differ on what more means, so
	// the loop keeps a cap by when it calls this.
	Present func(refreshes int)

	// Idle is for a program that draws only when something has changed. [Loop.Run] asks it before each frame but
	// the first. If there is nothing to draw, it waits a little for events and returns true, and is asked again.
	// That time brings no ticks, and is no part of any frame.
	Idle func() bool
	// Wake is called by [Loop.Post], on its goroutine, to end such a wait. It must not block, nor post.
	Wake func()
}

// A Loop runs frames. Only [Loop.Post] may be called from another goroutine.
type Loop struct {
	clock   Clock
	limiter Limiter
	timing  *timing.Recorder
	pacer   pacer
	ledger  ledger
	stepper stepper
	mailbox mailbox
	idle    idleAccount
	stalls  *stall.Tracker // or nil

	running bool
	holding bool
	origin  time.Duration // when the first frame began
	rested  time.Duration // the earliest start of the next frame
	elapsed time.Duration
	handed  time.Duration // the sum of elapsed, and of any idling
	doing   labeller

	screen screenLog
}

// marks are the instants that divide a frame.
type marks struct {
	due      time.Duration // when it was meant to start
	started  time.Duration
	polled   time.Duration // the input was read
	updated  time.Duration // the ticks had run
	drawn    time.Duration // the CPU was done
	finished time.Duration // the wait for the GPU was over
	swapped  time.Duration // the swap was called
	ended    time.Duration // and had returned
}

// New returns a loop, or says which setting is out of range.
func New(config Config) (*Loop, error) {
	if config.MaxCatchUp < 0 {
		return nil, fmt.Errorf("MaxCatchUp is %v: use a positive time, or zero for the default", config.MaxCatchUp)
	}

	l := &Loop{
		clock:   config.Clock,
		limiter: config.Limiter,
		timing:  config.Timing,
		pacer:   newPacer(!config.NoLateInput),
		stepper: stepper{speed: 1, maxCatchUp: cmp.Or(config.MaxCatchUp, defaultMaxCatchUp)},
	}
	if l.clock == nil {
		l.clock = SystemClock{}
	}
	if l.limiter == nil {
		l.limiter = newSpinLimiter(l.clock)
	}
	if config.ProfileLabels {
		l.doing.contexts = map[label]context.Context{}
	}
	l.stalls = newStallTracker(l.clock, l.timing)

	l.SetStyle(config.Style)
	tickErr := l.SetTickRate(cmp.Or(config.TickRate, defaultTickRate))
	capErr := l.SetFrameCap(config.FrameCap)
	if err := errors.Join(tickErr, capErr); err != nil {
		return nil, err
	}
	return l, nil
}

// Run runs frames until ctx is done or a hook returns an error. It returns that error unless it is
// [Stop]. Functions that were posted by then are run before it returns. After an error or a panic,
// the timing says that the run failed.
func (l *Loop) Run(ctx context.Context, hooks Hooks) error {
	if l.stalls != nil {
		defer l.stalls.Stop()
	}
	l.mailbox.open(hooks.Wake)
	defer l.mailbox.run()
	defer l.mailbox.close()
	for ctx.Err() == nil {
		if l.idles(&hooks) {
			continue
		}
		err := l.Frame(&hooks)
		if errors.Is(err, Stop) {
			return nil
		}
		if err != nil {
			l.recordFailure(err.Error())
			return err
		}
	}
	return nil
}

// Frame runs one frame, for a caller that has a loop of its own.
func (l *Loop) Frame(hooks *Hooks) error {
	l.enterFrame()
	returned := false
	defer func() {
		l.leaveFrame()
		if !returned {
			l.recordFailure("it panicked")
		}
	}()
	err := l.frame(hooks)
	returned = true
	return err
}

func (l *Loop) frame(hooks *Hooks) error {
	var m marks
	s := l.begin(hooks, &m)

	l.mailbox.run()
	if hooks.Input != nil {
		if err := hooks.Input(); err != nil {
			return err
		}
	}

	m.polled = l.enter(timing.Update)
	steps, err := l.stepper.advance(l.elapsed, s.target, hooks.Update)
	if err != nil {
		return err
	}

	m.updated = l.enter(timing.Render)
	if hooks.Render != nil && s.by != byIdling {
		if err := hooks.Render(l.stepper.blend()); err != nil {
			return err
		}
	}

	m.drawn = l.enter(timing.Swap)
	if left := m.started + s.finish - m.drawn; left > 0 && hooks.Finish != nil {
		hooks.Finish(left)
	}
	m.finished = l.clock.Now()

	if s.swap > m.finished {
		l.doing.setPhase(timing.Wait)
		l.limiter.WaitUntil(s.swap)
		l.doing.setPhase(timing.Swap)
	}
	m.swapped = l.clock.Now()
	if hooks.Present != nil && s.by != byIdling {
		hooks.Present(1)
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
	l.readReports(hooks.Shown)

	now := l.clock.Now()
	if !l.running || l.idle.pending {
		m.due = now
		l.expect(schedule{}, now)
		m.started = l.enter(timing.Input)
		if l.idle.pending {
			return l.beginAfterIdling(now, display)
		}
		return l.beginFirst(now, display)
	}

	s := l.pacer.plan(now, display, l.stepper.style.Even)
	if l.rested > s.wake {
		s.wake = l.rested
		s.exactWake = s.by != byIdling
		s.target = max(s.target, l.stepper.tick)
	}
	l.holding = s.swap != 0

	m.due = max(s.wake, now)
	l.expect(s, m.due)
	if s.wake > now && s.exactWake {
		l.limiter.WaitUntil(s.wake)
	} else if s.wake > now {
		l.clock.Sleep(s.wake)
	}
	m.started = l.enter(timing.Input)

	l.elapsed = l.handOut(&s, m.started)
	l.handed += l.elapsed
	return s
}

// beginFirst starts the timeline, with a frame that waits for nothing.
func (l *Loop) beginFirst(now time.Duration, display Display) schedule {
	l.running = true
	l.origin = now
	return l.startPacing(now, display)
}

// startPacing returns the timetable of a frame that follows no other.
func (l *Loop) startPacing(now time.Duration, display Display) schedule {
	l.pacer.start(now, display)
	if display.Minimised {
		return schedule{by: byIdling}
	}
	return schedule{}
}

// handOut returns the time by which a frame that starts now is later than the last.
func (l *Loop) handOut(s *schedule, now time.Duration) time.Duration {
	passed, step := l.pacer.advance(s, now, l.stepper.style.Even)
	if step == 0 {
		return l.ledger.pass(passed)
	}
	if unit := commonUnit(s.beat, l.stepper.tick); unit != 0 && l.stepper.steerable() {
		return l.ledger.steer(passed, step, l.stepper.carry, l.stepper.tick, unit)
	}
	return l.ledger.snap(passed, step)
}

// CheckRate reports why hz cannot be a tick rate or a frame cap.
func CheckRate(hz float64) error {
	if hz >= MinRate && hz <= MaxRate {
		return nil
	}
	return fmt.Errorf("%v is not a usable rate: choose from %d to %d Hz", hz, MinRate, MaxRate)
}
