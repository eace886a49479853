package timing_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
	"github.com/takt-engine/takt/loop/timing"
)

func TestTheFileSaysHowALoopEnded(t *testing.T) {
	for want, end := range map[string]func() error{
		"finished":            func() error { return loop.Stop },
		"failed: no ink":      func() error { return errors.New("no ink") },
		"failed: it panicked": func() error { panic("oops") },
	} {
		recorder := timing.NewRecorder(0)
		m := simulate.New(loop.Config{Style: loop.Simple, Timing: recorder})
		m.Run(time.Second)
		func() {
			defer func() { _ = recover() }()
			_ = m.Loop.Run(t.Context(), loop.Hooks{Input: end})
		}()
		path, _ := saved(t, recorder.Report(), "run.json")
		report, err := timing.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		told := strings.Contains(report.String(), want)
		worthTelling := want != "finished"
		if report.Ending.String() != want || told != worthTelling {
			t.Errorf("want %q, got %q in:\n%v", want, report.Ending, report)
		}
	}
}

func TestASlowFirstFrameIsNoAnimationError(t *testing.T) {
	for _, config := range []loop.Config{{FrameCap: 50}, {FrameCap: 50, Style: loop.Variable}, {Style: loop.Variable}} {
		config.Timing = timing.NewRecorder(0)
		m := simulate.New(config)
		m.Work = func() time.Duration { return 60 * ms }
		m.Frame()
		m.Work = func() time.Duration { return ms }
		m.Run(time.Second)
		if worst := config.Timing.Report().Summary.Figures["animation-error"].Max; worst > 20*ms {
			t.Errorf("%s with a cap of %v: %v", config.Style.Name, config.FrameCap, worst)
		}
	}
}

// tracedSpans runs frames of 10 ms that use spans of 2 ms in turn, and lists the trace's.
func tracedSpans(t *testing.T, frames int, names ...string) (spans []string) {
	t.Helper()
	recorder := timing.NewRecorder(0)
	for i := range frames {
		start := time.Duration(i) * 10 * ms
		for j, name := range names {
			recorder.AddSpan(name, timing.Update, start+time.Duration(j)*2*ms, 2*ms)
		}
		recorder.Add(&timing.Frame{Start: start, Interval: 10 * ms, Update: 10 * ms})
	}
	path, _ := saved(t, recorder.Report(), "run.json")
	report, err := timing.Load(path)
	if err != nil || report.MissingRows != 0 || report.Summary.Figures["span:b"].Max != 2*ms {
		t.Fatalf("%v:\n%v", err, report)
	}
	_, data := saved(t, report, "run.trace.json")
	var trace struct {
		TraceEvents []struct {
			Name    string
			Ts, Dur float64
		}
	}
	if err := json.Unmarshal(data, &trace); err != nil {
		t.Fatal(err)
	}
	for _, e := range trace.TraceEvents {
		isSpan := slices.ContainsFunc(names, func(name string) bool {
			return e.Name == name || strings.HasPrefix(e.Name, name+" ")
		})
		if isSpan {
			spans = append(spans, fmt.Sprintf("%04.0f+%.0f %s", e.Ts/1000, e.Dur/1000, e.Name))
		}
	}
	slices.Sort(spans)
	return spans
}

func TestEachUseOfASpanIsInItsPlaceInTheTrace(t *testing.T) {
	want := []string{"0000+2 a", "0002+2 b", "0004+2 a", "0010+2 a", "0012+2 b", "0014+2 a"}
	if got := tracedSpans(t, 2, "a", "b", "a"); !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}

func TestUsesThatAreNoLongerKeptAreTracedAsSums(t *testing.T) {
	got := tracedSpans(t, 200, "a", "a", "b", "a")
	first, last := got[:2], got[len(got)-4:]
	if !slices.Equal(first, []string{"0000+6 a (the sum of 3)", "0004+2 b"}) ||
		!slices.Equal(last, []string{"1990+2 a", "1992+2 a", "1994+2 b", "1996+2 a"}) {
		t.Errorf("it starts with %q, and ends with %q", first, last)
	}
}

func TestEachFormatReplacesItselfAndNothingElse(t *testing.T) {
	report := sample()
	names := []string{"a.json", "a.csv", "a.trace.json"}
	version1, _ := os.ReadFile("testdata/version1.json")
	olds := map[string]string{ // what a file holds, and the name under which it may be replaced
		`{"level":1,"made for":"takt-timing"}`: "",
		"name,score\n":                         "",
		"\uFEFF" + string(version1):            "a.json",
	}
	for _, name := range names {
		_, data := saved(t, report, name)
		olds[string(data)] = name
	}
	for old, own := range olds {
		for _, name := range names {
			path := filepath.Join(t.TempDir(), name)
			if err := os.WriteFile(path, []byte(old), 0o666); err != nil {
				t.Fatal(err)
			}
			checked := timing.CheckPath(path)
			written := report.Save(path)
			now, _ := os.ReadFile(path)

			replaceable := name == own
			kept := string(now) == old
			if (checked == nil) != replaceable || (written == nil) != replaceable || !replaceable && !kept {
				t.Errorf("%.30q as %s: %v, %v", old, name, checked, written)
			}
		}
	}
}

func TestVersion2StillOpens(t *testing.T) {
	r, err := timing.Load("testdata/version2.json")
	if err != nil || r.Ending.String() != "ended early: the game quit after 3 frames" || len(r.Frames) != 3 {
		t.Fatalf("%v: %+v", err, r)
	}
	if r.Spans[0].Uses != 2 || len(r.SpanUses) != 6 {
		t.Errorf("spans %+v, with the uses %+v", r.Spans, r.SpanUses)
	}
}
