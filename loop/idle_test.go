package loop_test

import (
	"context"
	"testing"

	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
	"github.com/takt-engine/takt/loop/timing"
)

func TestIdleTimeIsNoHitchAndBringsNoBurstOfTicks(t *testing.T) {
	const bursts, framesEach, pause = 30, 20, 1234 * ms
	for name, connect := range map[string]func(*simulate.Machine){
		"a cap":        func(m *simulate.Machine) { _ = m.Loop.SetFrameCap(60) },
		"vsync":        func(m *simulate.Machine) { m.Connect(60) },
		"a compositor": func(m *simulate.Machine) { m.Connect(60).Composite(2 * ms) },
	} {
		recorder := timing.NewRecorder(timing.MaxRows)
		m := simulate.New(loop.Config{Timing: recorder})
		connect(m)

		ctx, stop := context.WithCancel(t.Context())
		asked := 0
		m.Hooks.Idle = func() bool {
			asked++
			if asked == bursts*framesEach-1 {
				stop()
			}
			if asked%framesEach != 0 {
				return false
			}
			m.Time += pause
			return true
		}
		if err := m.Loop.Run(ctx, m.Hooks); err != nil {
			t.Fatal(err)
		}
		stop()

		report := recorder.Report()
		if s := report.Summary; s.Hitches != 0 || s.Missed != 0 || s.Dropped != 0 {
			t.Errorf("%s: %d hitches, %d missed, %v dropped", name, s.Hitches, s.Missed, s.Dropped)
		}
		for i, frame := range report.Frames[1:] {
			if frame.Ticks > 2 || frame.First && frame.Ticks != 1 {
				t.Fatalf("%s: frame %d has %d ticks", name, i+1, frame.Ticks)
			}
		}
		totals := m.Loop.Totals()
		if instant := m.Loop.Instant(); instant != totals.Real-totals.Leftover {
			t.Errorf("%s: the last frame stands for %v, with %+v", name, instant, totals)
		}
		sum := totals.Ticked + totals.Remainder + totals.Leftover + totals.Idle
		if sum != totals.Real || totals.Idle < (bursts-2)*pause {
			t.Errorf("%s: %+v", name, totals)
		}
	}
}

func TestPostWakesOnlyALoopThatRuns(t *testing.T) {
	m := simulate.New(loop.Config{})
	wakes := 0
	m.Hooks.Wake = func() { wakes++ }
	m.Hooks.Input = func() error {
		m.Loop.Post(func() {})
		return loop.Stop
	}
	if err := m.Loop.Run(t.Context(), m.Hooks); err != nil {
		t.Fatal(err)
	}
	m.Loop.Post(func() {})
	if wakes != 1 {
		t.Errorf("it was woken %d times", wakes)
	}
}
