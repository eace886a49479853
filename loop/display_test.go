package loop_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
	"github.com/takt-engine/takt/loop/timing"
)

const (
	ms   = time.Millisecond
	us   = time.Microsecond
	tick = 16666667 * time.Nanosecond

	// sliding is the judder while ticks slide against the frames, by a sixtieth of each step.
	sliding = tick/60 + 20*us
)

func wantEven(t *testing.T, frames []simulate.Shown, limit time.Duration) {
	t.Helper()
	judder := simulate.Judder(frames)
	worst := slices.Max(judder)
	if worst > limit {
		t.Errorf("judder of %v at frame %d of %d, want at most %v",
			worst, slices.Index(judder, worst), len(judder), limit)
	}
}

func wantRate(t *testing.T, frames []simulate.Shown, rate, tolerance float64) {
	t.Helper()
	if got := simulate.Rate(frames); math.Abs(got-rate) > tolerance {
		t.Errorf("%.4f frames a second, want %v", got, rate)
	}
}

func wantInStep(t *testing.T, m *simulate.Machine) {
	t.Helper()
	if totals := m.Loop.Totals(); (totals.Real - totals.Ticked - totals.Remainder).Abs() > tick {
		t.Errorf("game time is over a tick from real time: %+v", totals)
	}
}

func TestTimerNoiseNeverReachesTheScreen(t *testing.T) {
	for _, rate := range []float64{50, 59.94, 60, 75, 144, 240} {
		t.Run(fmt.Sprint(rate), func(t *testing.T) {
			m := simulate.New(loop.Config{}).Connect(rate)
			m.Noise = simulate.Between(0, 600*us, 1)
			m.Run(time.Second)
			limit := 100 * us // at 1 px a tick, 0.006 px
			if rate == 59.94 {
				limit = sliding
			}
			wantEven(t, m.Run(time.Minute), limit)
			wantInStep(t, m)
		})
	}
}

func TestFastDisplaysGetSixtyTicksASecond(t *testing.T) {
	for _, rate := range []float64{144, 240} {
		m := simulate.New(loop.Config{}).Connect(rate)
		frames := m.Run(10 * time.Second)
		if ticks := m.Loop.Totals().Ticks; ticks < 599 || ticks > 601 {
			t.Errorf("%v Hz: %d ticks", rate, ticks)
		}
		for i, f := range frames[1:] {
			if f.Ticks > 1 || f.Game < frames[i].Game {
				t.Fatalf("%v Hz: frame %+v after %+v", rate, f, frames[i])
			}
		}
	}
}

func TestAQueueIsNotMistakenForBrokenVsync(t *testing.T) {
	for _, later := range []bool{false, true} {
		recorder := timing.NewRecorder(0)
		m := simulate.New(loop.Config{Timing: recorder}).Connect(60)
		m.Queue = 3
		m.BlockLater = later
		start := m.Run(2 * time.Second)
		wantRate(t, start, 60, 0.001)
		wantEven(t, start[7:], sliding)

		m.Hooks.Input = func() error { // one stall
			m.Time += 100 * ms
			m.Hooks.Input = nil
			return nil
		}
		after := m.Run(3 * time.Second)
		wantRate(t, after, 60, 0.001)
		wantEven(t, after[1:], sliding)
		if worst := recorder.Report().Summary.Worst; len(worst) != 1 || worst[0].Cause != "input" {
			t.Errorf("hitches %v, want only the stall in input", worst)
		}
	}
}

func TestTheLimiterStandsInForVsyncAndHandsBack(t *testing.T) {
	for _, c := range []struct {
		reported float64
		queue    int
		work     time.Duration
	}{
		{reported: 60, queue: 0, work: ms},
		{reported: 60, queue: 1, work: ms},
		{reported: 60, queue: 3, work: ms},
		{reported: 60, queue: 1, work: 6 * ms},
		{reported: 0, queue: 0, work: ms},
		{reported: 0, queue: 0, work: 6 * ms},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			m := simulate.New(loop.Config{})
			m.Display = loop.Display{VSync: true, Rate: c.reported}
			m.Queue = c.queue
			m.Work = simulate.Steady(c.work)
			m.Run(time.Second / 2)
			slack := 0.001
			if c.reported != 0 {
				slack = 4 // a real display is tried again now and then
			}
			wantRate(t, m.Run(4500*ms), 60, slack)
			m.Rate = 60.05
			m.Run(2 * time.Second)
			frames := m.Run(time.Minute)
			wantRate(t, frames, 60.05, 0.001)
			wantEven(t, frames, sliding)
		})
	}
}

func TestVariableRefreshIsNotSnapped(t *testing.T) {
	for name, work := range map[string]func() time.Duration{
		"uneven": simulate.Between(7*ms, 12*ms, 1),
		"steady": simulate.Steady(6400 * us),
	} {
		m := simulate.New(loop.Config{}).Connect(165)
		m.Variable = true
		m.Run(2 * time.Second)
		m.Work = work
		m.Run(time.Second / 2)
		frames := m.Run(20 * time.Second)
		for i := 2; i < len(frames); i++ {
			step := frames[i].Game - frames[i-1].Game
			passed := frames[i-1].At - frames[i-2].At
			if (step - passed).Abs() > 20*us {
				t.Fatalf("%s: frame %d stepped %v after %v", name, i, step, passed)
			}
		}
	}
}

func TestItLocksOnToAnyRateWithinASecond(t *testing.T) {
	for _, reported := range []float64{165, 60, 0} {
		m := simulate.New(loop.Config{}).Connect(165)
		m.Display.Rate = reported
		m.Noise = simulate.Between(0, 300*us, 2)
		for _, rate := range []float64{165, 60, 165, 240, 50} {
			t.Run(fmt.Sprint(reported, "/", rate), func(t *testing.T) {
				m.Rate = rate
				for end := m.Time + time.Second; m.Time < end; {
					m.Frame()
					wantInStep(t, m)
				}
				frames := m.Run(5 * time.Second)
				wantRate(t, frames, rate, 0.01)
				wantEven(t, frames, 100*us)
			})
		}
	}
}

func TestACapYieldsToTheDisplay(t *testing.T) {
	for rate, want := range map[float64]float64{59.94: 59.94, 119.88: 59.94, 165: 60, 144: 60, 50: 50} {
		for _, queue := range []int{0, 1} {
			t.Run(fmt.Sprint(rate, "/", queue), func(t *testing.T) {
				m := simulate.New(loop.Config{FrameCap: 60}).Connect(rate)
				m.Queue = queue
				m.Run(2 * time.Second)
				frames := m.Run(time.Minute)
				wantRate(t, frames, want, 0.02)
				wantEven(t, frames, sliding*3/2)
				wantInStep(t, m)
			})
		}
	}
}

func TestACapHoldsWhenVsyncIsIgnored(t *testing.T) {
	for _, rate := range []float64{5, 30, 144} {
		m := simulate.New(loop.Config{FrameCap: rate})
		m.Display.VSync = true
		m.Run(time.Second)
		wantRate(t, m.Run(10*time.Second), rate, 0.001)
		if dropped := m.Loop.Totals().Dropped; dropped != 0 {
			t.Errorf("cap %v dropped %v", rate, dropped)
		}
	}
}

func TestTheSpinStaysShortAndShrinksAgain(t *testing.T) {
	m := simulate.New(loop.Config{Style: loop.CatchUp, FrameCap: 60})
	longest := func(frames int) (spin time.Duration) {
		for range frames {
			m.Frame()
			spin = max(spin, m.Spun)
		}
		return spin
	}
	m.Late = simulate.Between(4*ms, 15*ms, 1)
	during := longest(300)
	m.Late = simulate.Steady(20 * us)
	if spin := max(during, longest(70)); spin >= 2*ms {
		t.Errorf("spun for %v", spin)
	}
	if spin := longest(10); spin > 50*us {
		t.Errorf("still spins for %v", spin)
	}
}

func TestAMissedDeadlineKeepsTheGrid(t *testing.T) {
	recorder := timing.NewRecorder(0)
	m := simulate.New(loop.Config{FrameCap: 100, Timing: recorder})
	before := m.Run(time.Second)
	m.Work = simulate.Steady(34 * ms)
	m.Frame()
	late := m.Last
	m.Work = simulate.Steady(ms)
	after := m.Run(time.Second)
	for i, f := range after {
		onGrid := (f.At-before[len(before)-1].At)%(10*ms) == 0
		evenlySpaced := i == 0 || f.At-after[i-1].At == 10*ms
		if !onGrid || !evenlySpaced {
			t.Fatalf("frame %d is off the grid at %v", i, f.At)
		}
	}
	if after[0].At-late.At < 5*ms {
		t.Errorf("a short frame of %v followed", after[0].At-late.At)
	}
	if missed := recorder.Report().Summary.Missed; missed != 3 {
		t.Errorf("%d deadlines counted as missed, want 3", missed)
	}
	if latency := recorder.Frame(recorder.Len() - int64(len(after)) + 1).Latency; latency > 2*ms {
		t.Errorf("the long frame left a prediction of %v", latency)
	}
}

func TestUnevenWorkIsShownEvenlyAndPromptly(t *testing.T) {
	for limit, work := range map[time.Duration]func() time.Duration{
		7 * ms:    simulate.Between(ms, 5*ms, 1),
		1500 * us: simulate.Steady(100 * us),
	} {
		recorder := timing.NewRecorder(0)
		m := simulate.New(loop.Config{FrameCap: 60, Timing: recorder})
		m.Work = work
		m.Late = simulate.Between(10*us, 80*us, 2)
		m.Run(time.Minute)
		figures := recorder.Report().Summary.Figures
		if figures["pacing-error"].P99 > 10*us || figures["latency"].P90 > limit {
			t.Errorf("pacing error %+v, latency %+v", figures["pacing-error"], figures["latency"])
		}
	}
}

func TestAMachineTooSlowForTheCapRunsFlatOut(t *testing.T) {
	for _, style := range []loop.Style{loop.Smooth, loop.CatchUp} {
		m := simulate.New(loop.Config{Style: style, FrameCap: 60})
		m.Work = simulate.Steady(20 * ms)
		m.Run(time.Second)
		wantRate(t, m.Run(5*time.Second), 50, 0.01)
		m.Work = simulate.Steady(ms)
		wantRate(t, m.Run(5*time.Second), 60, 0.3)
	}
}

func TestMinimisedTicksGoOnAndNothingIsDrawn(t *testing.T) {
	recorder := timing.NewRecorder(0)
	m := simulate.New(loop.Config{Timing: recorder}).Connect(60)
	m.Run(5 * time.Second)
	before := recorder.Report().Summary.Figures["frame"]
	ticksBefore := m.Loop.Totals().Ticks
	framesBefore := recorder.Len()

	m.Display.Minimised = true
	if drawn := m.Run(30 * time.Second); len(drawn) != 0 {
		t.Errorf("%d frames drawn", len(drawn))
	}
	ticks := m.Loop.Totals().Ticks - ticksBefore
	frames := recorder.Len() - framesBefore
	if ticks < 1799 || ticks > 1802 || frames > 1800 {
		t.Errorf("%d ticks in %d passes", ticks, frames)
	}

	m.Display.Minimised = false
	m.Run(time.Second)
	after := recorder.Report().Summary
	frame := after.Figures["frame"]
	if frame.P50 != before.P50 || frame.Max != before.Max || after.Minimised < 29*time.Second || after.Hitches != 0 {
		t.Errorf("summary %+v after %+v", after, before)
	}
}
