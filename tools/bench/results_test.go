package bench

import (
	"testing"
	"time"

	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
	"github.com/takt-engine/takt/loop/timing"
)

// pressed returns the mean response to presses at even intervals, read off the simulated screen: the
// time until it shows the end of the first tick that saw the press.
func pressed(frames []simulate.Shown, tick time.Duration) time.Duration {
	var sum, presses, ticked time.Duration
	for i, f := range frames[:len(frames)-10] {
		seen := ticked + tick
		ticked += time.Duration(f.Ticks) * tick
		if f.Ticks == 0 || i < len(frames)/2 {
			continue
		}
		before := i - 1
		for frames[before].Ticks == 0 {
			before--
		}
		reached := f.At + seen - f.Game
		for at := frames[before].Polled; at < f.Polled; at += 50 * time.Microsecond {
			sum += reached - at
			presses++
		}
	}
	return sum / presses
}

func TestResponseFromTheTimingIsWhatTheScreenShows(t *testing.T) {
	for _, rate := range []float64{50, 60, 144} {
		for _, early := range []bool{false, true} {
			recorder := timing.NewRecorder(timing.MaxRows)
			m := simulate.New(loop.Config{NoLateInput: early, Timing: recorder}).Connect(rate)
			want := pressed(m.Run(20*time.Second), m.Loop.TickLength())
			got := warmed(recorder.Report(), 10*time.Second).response
			if (got - want).Abs() > 100*time.Microsecond {
				t.Errorf("at %v Hz, early %v: got %v, want %v", rate, early, got, want)
			}
		}
	}
}
