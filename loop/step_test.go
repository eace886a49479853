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
