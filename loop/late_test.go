package loop_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
	"github.com/takt-engine/takt/loop/timing"
)

// noisy returns a machine whose sleeps and swaps return a little late, as real ones do.
func noisy(config loop.Config, rate float64) *simulate.Machine {
	m := simulate.New(config).Connect(rate)
	m.Noise = simulate.Between(0, 300*us, 2)
	m.Late = simulate.Between(0, 100*us, 3)
	return m
}

func medianAge(frames []simulate.Shown) time.Duration {
	return slices.Sorted(slices.Values(simulate.Ages(frames)))[len(frames)/2]
}

func wantAge(t *testing.T, frames []simulate.Shown, least, most time.Duration) {
	t.Helper()
	if age := medianAge(frames); age < least || age > most {
		t.Errorf("input is %v old when shown, want %v to %v", age, least, most)
	}
}

// missed returns the numbers of the frames that came over one and a half periods after the last.
func missed(frames []simulate.Shown, rate float64) (numbers []int) {
	for i := 1; i < len(frames); i++ {
		if (frames[i].At-frames[i-1].At).Seconds()*rate > 1.5 {
			numbers = append(numbers, i)
		}
	}
	return numbers
}

// wantSteady checks that few frames miss at 60 Hz, and that they do not come to a beat.
func wantSteady(t *testing.T, frames []simulate.Shown) {
	t.Helper()
	misses := missed(frames, 60)
	if len(misses)*200 > len(frames) {
		t.Errorf("%d of %d frames missed", len(misses), len(frames))
	}
	for i := 3; i < len(misses); i++ {
		gaps := []int{misses[i] - misses[i-1], misses[i-1] - misses[i-2], misses[i-2] - misses[i-3]}
		if slices.Min(gaps) > 10 && 2*slices.Max(gaps) < 3*slices.Min(gaps) {
			t.Errorf("frames miss in a beat: %v", misses)
			return
		}
	}
}

func TestInputIsReadJustBeforeTheRefresh(t *testing.T) {
	for _, rate := range []float64{50, 59.94, 60, 144, 240} {
		for _, reported := range []bool{true, false} {
			t.Run(fmt.Sprint(rate, "/", reported), func(t *testing.T) {
				m := noisy(loop.Config{}, rate)
				if !reported {
					m.Display.Rate = 0
				}
				m.Run(1500 * ms)
				frames := m.Run(time.Minute)
				wantAge(t, frames, ms, 3100*us)
				if misses := missed(frames, rate); len(misses) > 0 {
					t.Errorf("frames %v missed", misses)
				}
			})
		}
	}
}

func TestLateInputCanBeTurnedOffAndIsOnlyForEvenStyles(t *testing.T) {
	for _, config := range []loop.Config{{NoLateInput: true}, {Style: loop.CatchUp}, {Style: loop.Variable}} {
		m := noisy(config, 60)
		m.Run(2 * time.Second)
		wantAge(t, m.Run(5*time.Second), 16*ms, 17*ms)
	}
}

func TestTheMarginLearnsADeadline(t *testing.T) {
	for deadline := ms; deadline <= 8*ms; deadline += ms {
		for _, composited := range []bool{false, true} {
			t.Run(fmt.Sprint(deadline, "/", composited), func(t *testing.T) {
				m := noisy(loop.Config{}, 60)
				m.Deadline = deadline
				m.Work = simulate.Between(ms, 3*ms, 1)
				if composited {
					m.Composite(deadline)
				}
				start := m.Run(20 * time.Second)
				frames := m.Run(10 * time.Minute)
				wantSteady(t, start)
				wantSteady(t, slices.Concat(start, frames))
				wantAge(t, frames, deadline+3*ms, deadline+5*ms)
			})
		}
	}
}

func TestTheGPUsWorkIsAllowedFor(t *testing.T) {
	for name, gpu := range map[string]func() time.Duration{
		"steady": simulate.Steady(6 * ms),
		"uneven": simulate.Between(2*ms, 6*ms, 4),
	} {
		for _, fenced := range []bool{true, false} {
			t.Run(fmt.Sprint(name, "/", fenced), func(t *testing.T) {
				m := noisy(loop.Config{}, 60)
				m.GPU = gpu
				if !fenced {
					m.Hooks.Finish = nil
				}
				frames := m.Run(5 * time.Minute)
				wantSteady(t, frames)
				wantAge(t, frames, 7*ms, 9*ms)
				if misses := missed(frames, 60); fenced && len(misses) > 0 {
					t.Errorf("frames %v missed, though the GPU could be asked", misses)
				}
			})
		}
	}
}

func TestWorkThatDoublesCostsOneFrameAndIsSlowlyForgotten(t *testing.T) {
	m := noisy(loop.Config{}, 60)
	m.Work = simulate.Steady(4 * ms)
	frames := m.Run(5 * time.Second)
	for range 3 {
		m.Work = simulate.Steady(8 * ms)
		frames = append(frames, m.Run(time.Second)...)
		m.Work = simulate.Steady(4 * ms)
		frames = append(frames, m.Run(4*time.Second)...)
	}
	if misses := missed(frames, 60); len(misses) != 1 {
		t.Errorf("frames %v missed, want only the first long one", misses)
	}
	wantAge(t, m.Run(time.Second), 8*ms, 10*ms)
	m.Run(20 * time.Second)
	wantAge(t, m.Run(time.Second), 4*ms, 6*ms)
}

func TestARegularSpikeAndLateWakeUpsDoNotKeepMissing(t *testing.T) {
	for _, every := range []int{20, 60, 180} {
		m := noisy(loop.Config{}, 60)
		count := 0
		m.Work = func() time.Duration {
			count++
			if count%every == 0 {
				return 9 * ms
			}
			return ms
		}
		wantSteady(t, m.Run(2*time.Minute))
	}
	for _, limit := range []float64{0, 60} {
		m := noisy(loop.Config{FrameCap: limit}, 60)
		m.Late = simulate.Between(4*ms, 15*ms, 1)
		wantSteady(t, m.Run(2*time.Minute))
	}
}

func TestAnyMissWidensTheMarginAtOnceAndItNarrowsSlowly(t *testing.T) {
	for name, plant := range map[string]func(*simulate.Machine){
		"long work":    func(m *simulate.Machine) { m.Work = simulate.Steady(4 * ms) },
		"late wake-up": func(m *simulate.Machine) { m.Late = simulate.Steady(4 * ms) },
		"slow swap":    func(m *simulate.Machine) { m.Deadline = 4 * ms },
	} {
		t.Run(name, func(t *testing.T) {
			m := simulate.New(loop.Config{}).Connect(60)
			m.Run(10 * time.Second)
			usual := medianAge(m.Run(time.Second))
			plant(m)
			m.Frame()

			m.Work = simulate.Steady(ms)
			m.Late = nil
			m.Deadline = 0
			wantAge(t, m.Run(ms), usual+ms, usual+5*ms)
			wantAge(t, m.Run(2*time.Second), usual+800*us, usual+2*ms)
			m.Run(20 * time.Second)
			wantAge(t, m.Run(time.Second), usual-100*us, usual+100*us)
		})
	}
}

func TestABurstOfMissesLeavesNoLastingMargin(t *testing.T) {
	m := noisy(loop.Config{}, 60)
	m.Run(5 * time.Second)
	m.Deadline = 10 * ms
	if misses := missed(m.Run(time.Second/2), 60); len(misses) == 0 || len(misses) > 6 {
		t.Errorf("frames %v missed", misses)
	}
	m.Deadline = 0
	m.Run(20 * time.Second)
	wantAge(t, m.Run(time.Second), ms, 3*ms)
}

func TestAMachineThatCannotKeepUpStartsEarlyAndOverlapsItsGPU(t *testing.T) {
	for _, composited := range []bool{false, true} {
		m := noisy(loop.Config{}, 60)
		m.Queue = 1
		m.Work = simulate.Steady(11 * ms)
		m.GPU = simulate.Steady(11 * ms)
		if composited {
			m.Composite(3 * ms)
		}
		m.Run(time.Second)
		if misses := missed(m.Run(time.Minute), 60); len(misses) > 0 {
			t.Errorf("composited %v: frames %v missed", composited, misses)
		}
	}
}

func TestSteadyWorkIsNotMistakenForADisplay(t *testing.T) {
	m := simulate.New(loop.Config{})
	m.Display = loop.Display{VSync: true, Rate: 60}
	m.Work = simulate.Steady(2 * ms)
	swap := m.Hooks.Present
	m.Hooks.Present = func(interval int) { // a software renderer
		m.Time += 23 * ms
		swap(interval)
	}
	m.Run(time.Second)
	wantRate(t, m.Run(time.Minute), 40, 0.05)
}

func TestTheLimiterTakesOverWhenVSyncStopsBlocking(t *testing.T) {
	for _, reported := range []float64{60, 0} {
		m := noisy(loop.Config{}, 60)
		m.Display.Rate = reported
		m.Run(3 * time.Second)
		m.Rate = 0
		m.Run(time.Second)
		wantRate(t, m.Run(time.Minute), 60, 4)
		wantInStep(t, m)
	}
}

func TestTheNewestTickIsShownWhenRatesAreInAWholeRatio(t *testing.T) {
	for _, c := range []struct{ display, ticks, limit, whole float64 }{
		{display: 60, ticks: 60, whole: 1},
		{display: 59.94, ticks: 60, whole: 0.92},
		{display: 60.05, ticks: 60, whole: 0.92},
		{display: 60.12, ticks: 60, whole: 0.85},
		{display: 144, ticks: 144, whole: 1},
		{display: 60, ticks: 120, whole: 1},
		{display: 120, ticks: 60, whole: 0.5},
		{display: 239.8, ticks: 60, whole: 0.23},
		{display: 60, ticks: 30, limit: 30, whole: 1},
		{display: 120, ticks: 60, limit: 60, whole: 1},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			m := noisy(loop.Config{TickRate: c.ticks, FrameCap: c.limit}, c.display)
			m.Run(2 * time.Second)
			var frames []simulate.Shown
			whole := 0
			for end := m.Time + 2*time.Minute; m.Time < end; {
				m.Frame()
				frames = append(frames, m.Last)
				if m.Last.Blend > 0.999 {
					whole++
				}
				if behind := m.Loop.Totals().Leftover; behind.Abs() >= m.Loop.TickLength() {
					t.Fatalf("game time is %v from real time", behind)
				}
			}
			if share := float64(whole) / float64(len(frames)); share < c.whole-0.001 {
				t.Errorf("%.3f of the frames show the newest tick, want %v", share, c.whole)
			}
			wantEven(t, frames, 2*sliding)
		})
	}
}

func TestOtherRatiosAreLeftAlone(t *testing.T) {
	for _, rate := range []float64{59.5, 75, 144} {
		m := noisy(loop.Config{}, rate)
		m.Run(2 * time.Second)
		wantEven(t, m.Run(time.Minute), 50*us)
	}
}

func TestAChangeOfRateIsFollowedAndCountsNoMisses(t *testing.T) {
	for _, c := range []struct{ reported, from, to float64 }{
		{reported: 144, from: 144, to: 60},
		{reported: 120, from: 120, to: 60},
		{reported: 240, from: 240, to: 60},
		{reported: 0, from: 60, to: 120},
		{reported: 0, from: 60, to: 240},
		{reported: 1, from: 60, to: 144},
		{reported: 1, from: 144, to: 60},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			recorder := timing.NewRecorder(0)
			m := noisy(loop.Config{Timing: recorder}, c.from)
			m.Display.Rate = c.reported
			m.Run(3 * time.Second)
			m.Rate = c.to
			m.Run(time.Second)
			before := recorder.Report().Summary.Missed
			frames := m.Run(10 * time.Second)
			wantRate(t, frames, c.to, 0.01)
			wantEven(t, frames, sliding)
			wantAge(t, frames, ms, 3100*us)
			if after := recorder.Report().Summary.Missed; after != before {
				t.Errorf("%d frames counted as missed", after-before)
			}
		})
	}
}

func TestTimingHasTheTimeToTheScreenAndItsSource(t *testing.T) {
	for _, source := range []timing.Source{timing.Inferred, timing.Reported} {
		recorder := timing.NewRecorder(1000)
		m := simulate.New(loop.Config{Timing: recorder}).Connect(60)
		m.Work = simulate.Between(ms, 5*ms, 1)
		if source == timing.Reported {
			m.Composite(4 * ms)
		}
		frames := m.Run(10 * time.Second)
		report := recorder.Report()
		for i, age := range simulate.Ages(frames[:len(frames)-3]) {
			if row := report.Frames[i]; row.ToScreen != age || row.Reported != (source == timing.Reported) {
				t.Fatalf("%s: frame %d is %v old, but recorded as %+v", source, i, age, row)
			}
		}

		s := report.Summary
		if s.Source != source || s.Discarded != 0 || s.Missed != int64(len(missed(frames, 60))) {
			t.Errorf("%s: %+v", source, s)
		}
		if s.Figures["animation-error"].P90 > sliding || s.Figures["blend-lag"].P50 > us {
			t.Errorf("%s: %+v", source, s.Figures)
		}
		got, want := s.Figures["input-to-screen"].P50, medianAge(frames)
		if (got - want).Abs() > 100*us {
			t.Errorf("%s: a median of %v, want %v", source, got, want)
		}
	}
}

func TestACompositorThatMakesNoReportsIsInferredFrom(t *testing.T) {
	recorder := timing.NewRecorder(0)
	m := noisy(loop.Config{Timing: recorder}, 60).Composite(4 * ms)
	shown := m.Hooks.Shown
	m.Hooks.Shown = func() (loop.Presentation, bool) { return loop.Presentation{}, false }
	m.Run(4 * time.Second)
	wantAge(t, m.Run(time.Second), tick, tick+7*ms)
	if s := recorder.Report().Summary; s.Source != timing.Inferred || s.Figures["pacing-error"].Count < s.Frames-100 {
		t.Errorf("%+v", s)
	}
	m.Hooks.Shown = shown
	m.Run(3 * time.Second)
	wantAge(t, m.Run(time.Second), 5*ms, 8*ms)
}

func TestReportsOnAnotherClockAreNotBelieved(t *testing.T) {
	for _, skew := range []time.Duration{-10 * time.Second, -37 * ms, time.Hour} {
		recorder := timing.NewRecorder(0)
		m := noisy(loop.Config{Timing: recorder}, 60).Composite(ms)
		shown := m.Hooks.Shown
		m.Hooks.Shown = func() (loop.Presentation, bool) {
			report, ok := shown()
			report.Age += skew
			return report, ok
		}
		wantRate(t, m.Run(10*time.Second), 60, 0.3)
		if source := recorder.Report().Summary.Source; source != timing.Inferred {
			t.Errorf("off by %v, the times are %q", skew, source)
		}
	}
}

func TestAReportFromBeforeTheWindowWasHiddenIsLeftOut(t *testing.T) {
	recorder := timing.NewRecorder(4000)
	m := noisy(loop.Config{Timing: recorder}, 60).Composite(ms)
	m.Run(3 * time.Second)
	before := recorder.Report().Summary
	shown := m.Hooks.Shown
	m.Hooks.Shown = func() (loop.Presentation, bool) { return loop.Presentation{}, false }
	m.Display.Minimised = true
	m.Run(30 * time.Second)
	m.Display.Minimised = false
	m.Hooks.Shown = func() (loop.Presentation, bool) {
		report, ok := shown()
		report.Age = min(report.Age, tick) // the last frame is shown only now
		return report, ok
	}
	m.Run(3 * time.Second)
	after := recorder.Report().Summary
	oldest := after.Figures["input-to-screen"].Max
	if after.Source != timing.Reported || after.Missed > before.Missed+2 || oldest > 3*tick {
		t.Errorf("%+v", after)
	}
}

func TestFramesThatWereNeverShownAreCounted(t *testing.T) {
	recorder := timing.NewRecorder(0)
	m := simulate.New(loop.Config{FrameCap: 240, Timing: recorder})
	m.Display.Rate = 60
	m.Run(10 * time.Second)
	if s := recorder.Report().Summary; s.Source != timing.Inferred || s.Discarded < 1795 || s.Discarded > 1805 {
		t.Errorf("%d of %d, %s: want three in four", s.Discarded, s.Frames, s.Source)
	}

	recorder = timing.NewRecorder(0)
	m = simulate.New(loop.Config{Timing: recorder}).Connect(60).Composite(ms)
	shown := m.Hooks.Shown
	heard := 0
	m.Hooks.Shown = func() (loop.Presentation, bool) {
		report, ok := shown()
		if ok {
			heard++
			report.Discarded = heard%50 == 0
		}
		return report, ok
	}
	m.Run(3 * time.Second)
	s := recorder.Report().Summary
	row := recorder.Frame(49) // the fiftieth
	if s.Source != timing.Reported || s.Discarded != 3 || !row.Discarded || row.ToScreen != 0 {
		t.Errorf("%d, %s, with %+v", s.Discarded, s.Source, row)
	}
}

func TestAMissIsBlamedOnTheWorkThatUsedUpTheMargin(t *testing.T) {
	recorder := timing.NewRecorder(0)
	m := noisy(loop.Config{Timing: recorder}, 60)
	m.Run(3 * time.Second)
	m.TickCost = 3 * ms
	m.Frame()
	if hitch, found := recorder.LastHitch(); !found || hitch.Cause != "update" || hitch.Took != 3*ms {
		t.Errorf("got %v", hitch)
	}
}

func TestAMissIsBlamedOnTheGPUIfThatUsedUpTheMargin(t *testing.T) {
	recorder := timing.NewRecorder(0)
	m := noisy(loop.Config{Timing: recorder}, 60)
	m.Run(3 * time.Second)
	m.GPU = simulate.Steady(3 * ms)
	m.Frame()
	recorder.SetGPU(recorder.Len()-1, 3*ms)
	if hitch, found := recorder.LastHitch(); !found || hitch.Cause != timing.SlowGPU || hitch.Took != 3*ms {
		t.Errorf("got %v", hitch)
	}
}
