package timing_test

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/takt-engine/takt/loop/timing"
)

// An event is one of a trace.
type event struct {
	Name, Ph string
	Ts, Dur  float64
	Tid      int
	Args     struct {
		Name, Cause string
		Frame       int64
		Stack       []string
		Collections int
		CPU         float64 `json:"cpu_ms"`
	}
}

// start and end are as Perfetto reads them: it multiplies, and rounds down.
func (e event) start() time.Duration { return time.Duration(e.Ts * 1000) }
func (e event) end() time.Duration   { return e.start() + time.Duration(e.Dur*1000) }

// tracks returns the events of a report's trace, by the name of their track.
func tracks(t *testing.T, report *timing.Report) map[string][]event {
	t.Helper()
	_, data := saved(t, report, "run.trace.json")
	var trace struct{ TraceEvents []event }
	if err := json.Unmarshal(data, &trace); err != nil {
		t.Fatal(err)
	}
	names := map[int]string{}
	byTrack := map[string][]event{}
	for _, e := range trace.TraceEvents {
		if e.Ph == "M" {
			names[e.Tid] = e.Args.Name
		} else {
			byTrack[names[e.Tid]] = append(byTrack[names[e.Tid]], e)
		}
	}
	return byTrack
}

// table returns the columns of a report's CSV, by their names.
func table(t *testing.T, report *timing.Report) map[string][]string {
	t.Helper()
	_, data := saved(t, report, "run.csv")
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	columns := map[string][]string{}
	for _, row := range rows[1:] {
		for i, name := range rows[0] {
			columns[name] = append(columns[name], row[i])
		}
	}
	return columns
}

// threeHitches has one with no row, one with a row and no cause, and one with both.
func threeHitches() *timing.Report {
	save := timing.Call{Function: "main.save", File: "/src/world.go", Line: 41}
	lock := timing.Call{Function: "sync.(*Mutex).Lock", File: "/go/sync/mutex.go", Line: 46}
	locked := timing.Hitch{Frame: 9, Interval: 50 * ms, Cause: "update", Took: 43 * ms}
	locked.Place = timing.Place{Activity: timing.BlockedOnLock, At: save, Stack: []timing.Call{lock, save}}
	return &timing.Report{
		MissingRows: 7,
		Frames: []timing.Frame{
			{Index: 7, Start: 100 * ms, Interval: 10 * ms, GCs: 2, GCTime: 3 * ms},
			{Index: 8, Start: 110 * ms, Interval: 30 * ms, Hitch: true},
			{Index: 9, Start: 140 * ms, Interval: 50 * ms, Hitch: true},
		},
		Hitches: []timing.Hitch{locked},
		Summary: timing.Summary{Worst: []timing.Hitch{{Frame: 2, Interval: 90 * ms, Cause: "render"}, locked}},
	}
}

func TestATraceHasFrameNumbersCollectionsAndHitches(t *testing.T) {
	byTrack := tracks(t, threeHitches())

	frames := byTrack["frames"]
	if len(frames) != 3 || frames[0].Name != "frame" || frames[0].Args.Frame != 7 || frames[1].Name != "hitch" {
		t.Errorf("the frames are %+v", frames)
	}
	ended := byTrack["collections (at the end of their frame)"]
	if len(ended) != 1 || ended[0].Ph != "i" || ended[0].start() != 110*ms ||
		ended[0].Args.Collections != 2 || ended[0].Args.CPU != 3 {
		t.Errorf("the collections are %+v", ended)
	}
	earlier := byTrack["hitches from before the trace"]
	if len(earlier) != 1 || earlier[0].Args.Frame != 2 || earlier[0].Name != "render" {
		t.Errorf("those with no row are %+v", earlier)
	}

	hitches := byTrack["hitches"]
	if len(hitches) != 2 || hitches[0].Name != "cause not kept" {
		t.Fatalf("the hitches are %+v", hitches)
	}
	got := hitches[1]
	stack := []string{"sync.(*Mutex).Lock (/go/sync/mutex.go:46)", "main.save (/src/world.go:41)"}
	if got.Name != "update, blocked on a lock in save (world.go:41)" || got.start() != 140*ms || got.end() != 190*ms ||
		got.Args.Cause != "frame 9 took 50.0 ms: update 43.0 ms, blocked on a lock in save (world.go:41)" ||
		!slices.Equal(got.Args.Stack, stack) {
		t.Errorf("the hitch is %+v", got)
	}
}

func TestTheSlicesOfATrackNeverOverlapInPart(t *testing.T) {
	lengths := rapid.Map(rapid.Int64Range(1, 3e7), func(n int64) time.Duration { return time.Duration(n) })
	rapid.Check(t, func(random *rapid.T) {
		r := timing.NewRecorder(0)
		now := 1000 * lengths.Draw(random, "start")
		for i := range int64(10) {
			f := timing.Frame{Start: now, Update: lengths.Draw(random, "update"), Swap: lengths.Draw(random, "swap")}
			f.Latency = f.Update
			f.Interval = f.Update + f.Swap
			now += f.Interval
			r.Add(&f)
			first := timing.GPUPart{Name: "first", Time: lengths.Draw(random, "first")}
			second := timing.GPUPart{Name: "second", Time: lengths.Draw(random, "second")}
			r.SetGPU(i, first.Time+second.Time, first, second)
		}

		for name, events := range tracks(t, r.Report()) {
			slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(a.Ts, b.Ts) })
			for i, outer := range events {
				for _, inner := range events[i+1:] {
					isPart := outer.Name == "gpu" && inner.Name != "gpu" && inner.end() <= outer.end()
					if inner.start() < outer.end() && !isPart {
						random.Fatalf("in %s, %+v overlaps %+v", name, inner, outer)
					}
				}
			}
		}
	})
}

func TestTheCSVMarksHitchesAndKeepsTheirCausesInert(t *testing.T) {
	report := threeHitches()
	columns := table(t, report)
	causes := []string{"NA", "cause not kept", "update, blocked on a lock in save (world.go:41)"}
	if !slices.Equal(columns["Hitch"], []string{"0", "1", "1"}) || !slices.Equal(columns["HitchCause"], causes) ||
		columns["MsCollectionCPU"][0] != "3.0000" {
		t.Error(columns)
	}

	report.Hitches[0].Cause = "=cmd()"
	if cause := table(t, report)["HitchCause"][2]; cause[0] != '\'' {
		t.Error(cause)
	}
}

func TestTheGPUsPartsAreInTheCSVAndTheTrace(t *testing.T) {
	report := slowShadows()
	shadows := table(t, report)["MsGPU:main/shadows"]
	if shadows[0] != "NA" || shadows[149] != "2.0000" || shadows[150] != "22.0000" {
		t.Error(shadows)
	}

	events := tracks(t, report)["GPU (length only)"]
	last := events[len(events)-3:]
	whole, first, second := last[0], last[1], last[2]
	if whole.Args.Frame != 199 || first.Name != "main/shadows (the sum of 2)" || second.Name != "main/opaque" ||
		first.start() != whole.start() || second.start() != first.end() || second.end() != whole.end() {
		t.Errorf("%+v", last)
	}
}
