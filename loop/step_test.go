package loop_test

import (
	"testing"
	"time"

	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
)

func TestSteppingARunningLoopPausesItAfterOneTick(t *testing.T) {
	for _, style := range loop.Styles() {
		t.Run(style.Name, func(t *testing.T) {
			m := simulate.New(loop.Config{Style: style})
			m.Run(time.Second / 10)
			before := m.Loop.Totals().Ticks

			m.Loop.Step()
			m.Run(time.Second)

			if !m.Loop.Paused() {
				t.Error("the loop is not paused")
			}
			ticks := m.Loop.Totals().Ticks - before
			if ticks != 1 {
				t.Errorf("%d ticks ran, want 1", ticks)
			}
		})
	}
}

func TestTicksFallDueEvenlyHoweverTheFramesFall(t *testing.T) {
	for _, speed := range []float64{1, 0.5, 2} {
		m := simulate.New(loop.Config{})
		m.Work = simulate.Between(time.Millisecond, 50*time.Millisecond, 1)
		if err := m.Loop.SetSpeed(speed); err != nil {
			t.Fatal(err)
		}
		var frame time.Duration
		ticks := 0
		m.Hooks.Input = func() error {
			frame += m.Loop.Elapsed()
			if got := m.Loop.Instant(); got != frame {
				t.Fatalf("a frame stands for %v, want %v", got, frame)
			}
			return nil
		}
		m.Hooks.Update = func(dt time.Duration) error {
			ticks++
			want := time.Duration(float64(ticks) * float64(dt) / speed)
			if got := m.Loop.Instant(); (got - want).Abs() > time.Microsecond {
				t.Fatalf("at speed %v, tick %d fell due at %v, want %v", speed, ticks, got, want)
			}
			return nil
		}
		m.Run(2 * time.Second)
		if ticks < 50 {
			t.Errorf("only %d ticks ran", ticks)
		}
	}
}
