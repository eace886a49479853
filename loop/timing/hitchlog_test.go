package timing_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

func placeAt(activity timing.Activity, function string, line int) timing.Place {
	at := timing.Call{Function: "example.com/game/world." + function, File: "/games/my game/world.go", Line: line}
	return timing.Place{Activity: activity, At: at, Stack: []timing.Call{at}}
}

// addStall adds steady frames of 10 ms, and then one whose update stalled at that place.
func addStall(r *timing.Recorder, length time.Duration, place timing.Place) {
	addSteady(r, 10*ms)
	frame := timing.Frame{Interval: 10*ms + length, Update: length}
	r.AddLocated(&frame, func(timing.Phase) timing.Place { return place })
}

func TestHitchesAreGroupedByCauseAndPlace(t *testing.T) {
	r := timing.NewRecorder(0)
	addStall(r, 20*ms, placeAt(timing.Busy, "(*Enemy).findPath", 88))
	addStall(r, 45*ms, placeAt(timing.BlockedOnLock, "save[...]", 41))
	addStall(r, 30*ms, placeAt(timing.Busy, "(*Enemy).findPath", 90))
	addStall(r, 25*ms, placeAt(timing.BlockedOnLock, "save[...]", 47))
	addStall(r, 10*ms, timing.Place{})

	want := `hitches: 5
  2 × update, busy in Enemy.findPath (world.go:90): 50.0 ms lost, at worst 40.0 ms in frame 122
  1 × update, blocked on a lock in save (world.go:41): 45.0 ms lost, at worst 55.0 ms in frame 81
  1 × update, blocked on a lock in save (world.go:47): 25.0 ms lost, at worst 35.0 ms in frame 163
  1 × update: 10.0 ms lost, at worst 20.0 ms in frame 204
the worst:
  frame 81 took 55.0 ms: update 45.0 ms, blocked on a lock in save (world.go:41)
`
	if text := r.Report().String(); !strings.Contains(text, want) {
		t.Errorf("got\n%s\nwant\n%s", text, want)
	}
}

func TestAnyNumberOfHitchesIsCountedInBoundedMemory(t *testing.T) {
	const hitches = 2500
	r := timing.NewRecorder(0)
	for i := range hitches {
		addStall(r, 20*ms, placeAt(timing.Busy, fmt.Sprint("f", i%250), 1))
	}

	report := r.Report()
	var counted int64
	for _, group := range report.Summary.Groups {
		counted += group.Count
	}
	groups := report.Summary.Groups
	if counted != hitches || len(groups) != 100 || groups[0].Name != "other causes" || groups[1].Count != 10 {
		t.Errorf("%d are counted in %d groups, which start with %v", counted, len(groups), groups[:2])
	}
	if len(report.Hitches) != 1000 || report.Hitches[999].Frame != r.Len()-1 {
		t.Errorf("%d are kept, want the latest 1000", len(report.Hitches))
	}
}

func TestACollectionBesideAStallIsNotBlamedForIt(t *testing.T) {
	var got []timing.Cause
	places := []timing.Place{{}, placeAt(timing.CrowdedOut, "f", 1), placeAt(timing.BlockedOnLock, "f", 1)}
	for _, place := range places {
		r := timing.NewRecorder(0)
		addSteady(r, 10*ms)
		frame := timing.Frame{Interval: 40 * ms, Update: 30 * ms, GCs: 1, GCTime: 30 * ms}
		r.AddLocated(&frame, func(timing.Phase) timing.Place { return place })
		hitch, _ := r.LastHitch()
		got = append(got, hitch.Cause)
	}
	if want := []timing.Cause{timing.Collection, timing.Collection, "update"}; !slices.Equal(got, want) {
		t.Errorf("the causes are %q, want %q", got, want)
	}
}

func TestTimeToSpareDoesNotHideAStall(t *testing.T) {
	for work, isHitch := range map[time.Duration]bool{9 * ms: false, 11 * ms: false, 13 * ms: true} {
		r := timing.NewRecorder(0)
		addSteady(r, 10*ms)
		r.Add(&timing.Frame{Interval: max(work, 10*ms), Update: work})
		if got := r.Frame(r.Len() - 1).Hitch; got != isHitch {
			t.Errorf("%v of work in frames of 10 ms: a hitch is %t", work, got)
		}
	}
}
