//go:build unix

package loop_test

import (
	"testing"
	"time"

	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/rigs/stalls/plant"
)

func TestAProcessThatWasStoppedIsNotBlamedOnItsCode(t *testing.T) {
	stopped, end, err := plant.Stopped()
	if err != nil {
		t.Fatal(err)
	}
	defer end()

	recorder := timing.NewRecorder(0)
	l, err := loop.New(loop.Config{Style: loop.Simple, FrameCap: 500, Timing: recorder})
	if err != nil {
		t.Fatal(err)
	}
	plot := plant.NewPlot([]plant.Kind{stopped}, 3, 150*ms, 150*ms)
	err = l.Run(t.Context(), loop.Hooks{Update: func(time.Duration) error {
		if !plot.Step(recorder.Len()) {
			return loop.Stop
		}
		return nil
	}})
	if err != nil {
		t.Fatal(err)
	}

	plot.Judge(recorder.Report())
	for _, stall := range plot.Stalls {
		if stall.Verdict() == plant.Right {
			return
		}
	}
	t.Error(plot)
}
