package timing_test

import (
	"slices"
	"testing"
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

// addSteady adds enough frames of one interval for it to become the usual one.
func addSteady(r *timing.Recorder, interval time.Duration) {
	for range 40 {
		r.Add(&timing.Frame{Interval: interval})
	}
}

func TestTheTenWorstHitchesAreKeptLongestFirst(t *testing.T) {
	r := timing.NewRecorder(0)
	for _, length := range []time.Duration{25, 31, 20, 28, 22, 32, 24, 30, 21, 27, 29, 26, 23} {
		addSteady(r, 10*ms)
		r.Add(&timing.Frame{Interval: length * ms})
	}

	summary := r.Report().Summary
	var got []int64
	for _, hitch := range summary.Worst {
		got = append(got, hitch.Interval.Milliseconds())
	}
	want := []int64{32, 31, 30, 29, 28, 27, 26, 25, 24, 23}
	if !slices.Equal(got, want) {
		t.Errorf("the worst took %v ms, want %v", got, want)
	}
	if summary.Hitches != 13 {
		t.Errorf("%d hitches were counted, want all 13", summary.Hitches)
	}
}

func TestAHitchIsHalfAsLongAgainAndTwoMillisecondsMore(t *testing.T) {
	const hair = 10 * time.Microsecond
	tests := []struct {
		usual, interval time.Duration
		isHitch         bool
	}{
		{usual: 10 * ms, interval: 15*ms - hair, isHitch: false},
		{usual: 10 * ms, interval: 15*ms + hair, isHitch: true},
		{usual: 1 * ms, interval: 3*ms - hair, isHitch: false},
		{usual: 1 * ms, interval: 3*ms + hair, isHitch: true},
	}
	for _, test := range tests {
		r := timing.NewRecorder(0)
		addSteady(r, test.usual)
		r.Add(&timing.Frame{Interval: test.interval})
		_, found := r.LastHitch()
		if found != test.isHitch {
			t.Errorf("%v among frames of %v: a hitch is %t, want %t", test.interval, test.usual, found, test.isHitch)
		}
	}
}

func TestTicksThatMakeUpForAHitchAreNotTakenForSlowOnes(t *testing.T) {
	for update, want := range map[time.Duration]string{
		36 * ms: "frame 40 took 40.0 ms: catching up, with ticks of 36.0 ms in all, usually 12.0",
		76 * ms: "frame 40 took 80.0 ms: update 76.0 ms, usually 12.0",
	} {
		r := timing.NewRecorder(0)
		for range 40 {
			r.Add(&timing.Frame{Interval: 16 * ms, Update: 12 * ms, Ticks: 1})
		}
		r.Add(&timing.Frame{Interval: update + 4*ms, Update: update, Ticks: 3})
		if hitch, _ := r.LastHitch(); hitch.String() != want {
			t.Errorf("got %q, want %q", hitch, want)
		}
	}
}

func TestALastingSlownessHasOneCauseUntilItIsUsual(t *testing.T) {
	for start := range 8 {
		r := timing.NewRecorder(0)
		for range 40 + start {
			r.Add(&timing.Frame{Interval: 10 * ms})
		}
		for range 40 {
			r.Add(&timing.Frame{Interval: 35 * ms, Input: 25 * ms})
		}
		groups := r.Report().Summary.Groups
		if len(groups) != 1 || groups[0].Name != "input" || groups[0].Count != 16 {
			t.Errorf("from frame %d: %v", 40+start, groups)
		}
	}
}

func TestARareSpanIsNamedHoweverOftenItComesBack(t *testing.T) {
	for _, phase := range []timing.Phase{timing.Update, timing.Render} {
		r := timing.NewRecorder(0)
		for round := range 40 {
			for range 20 {
				r.Add(&timing.Frame{Interval: 10 * ms, Ticks: 1})
			}
			slow := timing.Frame{Interval: 50 * ms, Ticks: 1, Update: 40 * ms}
			if phase == timing.Render {
				slow = timing.Frame{Interval: 50 * ms, Ticks: 1, Render: 40 * ms}
			}
			r.AddSpan("plan", phase, 0, 40*ms)
			r.Add(&slow)

			hitch, _ := r.LastHitch()
			if hitch.Frame != r.Len()-1 || hitch.Span != "plan" {
				t.Fatalf("in round %d of %v: %v", round, phase, hitch)
			}
		}
	}
}

func TestASteadySpanIsNotBlamedWhereMostFramesHaveNoTick(t *testing.T) {
	r := timing.NewRecorder(0)
	for range 20 {
		r.AddSpan("physics", timing.Update, 0, 6*ms)
		r.Add(&timing.Frame{Interval: 7 * ms, Ticks: 1, Update: 6 * ms})
		r.Add(&timing.Frame{Interval: 7 * ms})
		r.Add(&timing.Frame{Interval: 7 * ms})
	}
	r.AddSpan("physics", timing.Update, 0, 6*ms)
	r.Add(&timing.Frame{Interval: 12 * ms, Ticks: 1, Update: 11 * ms})

	hitch, found := r.LastHitch()
	if !found || hitch.Span != "" {
		t.Errorf("got %q, want a hitch with no span", hitch)
	}
}
