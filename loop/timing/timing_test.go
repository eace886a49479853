package timing_test

import (
	"encoding/csv"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
	"github.com/takt-engine/takt/loop/timing"
	_ "github.com/takt-engine/takt/rigs/seeded"
)

const ms = time.Millisecond

func near(got, want time.Duration) bool { return (got - want).Abs() <= want/1000+1 }

func TestStatisticsOfOneToAThousandMilliseconds(t *testing.T) {
	r := timing.NewRecorder(0)
	for i := range 1000 {
		r.Add(&timing.Frame{Interval: time.Duration(i*7%1000+1) * ms, GPU: timing.Absent})
	}
	s := r.Report().Summary
	f := s.Figures["frame"]
	if f.Mean != 500500*time.Microsecond || f.Max != 1000*ms {
		t.Errorf("the mean or the worst of %+v", f)
	}
	if !near(f.P50, 500*ms) || !near(f.P90, 900*ms) || !near(f.P99, 990*ms) || !near(f.P999, 999*ms) {
		t.Errorf("the percentiles of %+v", f)
	}
	// The slowest ten are 991 to 1000 ms, and the slowest one is a second.
	if math.Abs(s.Low1-1/0.9955) > 0.002 || math.Abs(s.Low01-1) > 0.002 || math.Abs(s.Rate-1/0.5005) > 1e-9 {
		t.Errorf("the rates of %+v", s)
	}
	if s.Figures["gpu"].Count != 0 {
		t.Error("an absent GPU time was counted")
	}
}

func TestPercentilesAreThoseOfASortedList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Int64Range(1000, 1e9), 1, 300).Draw(t, "intervals")
		r := timing.NewRecorder(0)
		for _, value := range values {
			r.Add(&timing.Frame{Interval: time.Duration(value)})
		}
		slices.Sort(values)
		f := r.Report().Summary.Figures["frame"]
		for percent, got := range map[int]time.Duration{50: f.P50, 90: f.P90, 99: f.P99} {
			rank := 1 // the least that has that share of the values at or below it
			for 100*rank < percent*len(values) {
				rank++
			}
			if want := time.Duration(values[rank-1]); !near(got, want) {
				t.Fatalf("p%d is %v, want %v", percent, got, want)
			}
		}
	})
}

func TestPlantedHitchesGetTheirCause(t *testing.T) {
	const delay = 30 * ms
	once := func(usual time.Duration) func() time.Duration {
		extra := delay
		return func() time.Duration {
			cost := usual + extra
			extra = 0
			return cost
		}
	}
	for want, plant := range map[string]func(*simulate.Machine, *timing.Recorder){
		"":                             func(*simulate.Machine, *timing.Recorder) {},
		"update 32.0 ms, usually 2.00": func(m *simulate.Machine, _ *timing.Recorder) { m.TickCost += delay },
		"update 30.0 ms (span pathfinding), usually 2.00": func(m *simulate.Machine, _ *timing.Recorder) {
			m.Hooks.Update = func(time.Duration) error {
				defer m.Loop.Span("everything").End()
				m.Time += ms
				defer m.Loop.Span("pathfinding").End()
				m.Time += delay - ms
				return nil
			}
		},
		"render 31.0 ms, usually 1.00": func(m *simulate.Machine, _ *timing.Recorder) { m.Work = once(ms) },
		"swap 30.0 ms, usually 0.000": func(m *simulate.Machine, _ *timing.Recorder) {
			m.Hooks.Present = func(int) { m.Time += delay }
		},
		"late wake-up, 30.0 ms": func(m *simulate.Machine, _ *timing.Recorder) { m.Late = once(0) },
		"GPU 40.0 ms": func(m *simulate.Machine, r *timing.Recorder) {
			frame := r.Len()
			m.Hooks.Present = func(int) {
				m.Time += delay
				m.Loop.Post(func() { r.SetGPU(frame, 40*ms) })
			}
		},
	} {
		recorder := timing.NewRecorder(0)
		m := simulate.New(loop.Config{FrameCap: 60, Timing: recorder})
		m.TickCost = 2 * ms
		m.Run(2 * time.Second)
		runtime.GC() // so that none ends by chance in the planted frame
		m.Frame()

		hooks := m.Hooks
		planted := recorder.Len()
		plant(m, recorder)
		m.Frame()
		m.Hooks = hooks
		m.TickCost = 2 * ms
		m.Run(2 * time.Second)

		worst := recorder.Report().Summary.Worst
		explained := len(worst) == 1 && worst[0].Frame == planted && strings.Contains(worst[0].String(), want)
		if want == "" && len(worst) > 0 || want != "" && !explained {
			t.Errorf("got %v, want frame %d with %q", worst, planted, want)
		}
	}
}

func TestAForcedCollectionIsBlamed(t *testing.T) {
	recorder := timing.NewRecorder(0)
	m := simulate.New(loop.Config{Style: loop.Simple, Timing: recorder})
	m.Run(time.Second)
	heap := make([]*int, 4_000_000) // some milliseconds of marking
	for i := range heap {
		heap[i] = new(int)
	}
	runtime.GC()
	m.Frame()
	m.Hooks.Update = func(time.Duration) error {
		runtime.GC()
		m.Time += 3 * ms
		return nil
	}
	m.Frame()
	runtime.KeepAlive(heap)
	hitch, found := recorder.LastHitch()
	if !found || hitch.Cause != timing.Collection || recorder.Frame(hitch.Frame).GCs == 0 {
		t.Errorf("got %v", hitch)
	}
}

func TestAHitchThatNothingExplainsIsUnknown(t *testing.T) {
	r := timing.NewRecorder(0)
	runtime.GC()
	for _, interval := range append(slices.Repeat([]time.Duration{10 * ms}, 40), 50*ms) {
		r.Add(&timing.Frame{Interval: interval, Wait: interval})
	}
	if hitch, _ := r.LastHitch(); hitch.String() != "frame 40 took 50.0 ms: cause unknown" {
		t.Error(hitch)
	}
}

const nasty = "=1+1,\"<script>\n"

// sample is a run of 600 frames, of which 256 have rows.
func sample() *timing.Report {
	recorder := timing.NewRecorder(0)
	m := simulate.New(loop.Config{FrameCap: 100, Timing: recorder})
	m.Hooks.Input = func() error {
		defer m.Loop.Span(nasty).End()
		m.Time += ms
		return nil
	}
	for range 600 {
		m.Frame()
	}
	report := recorder.Report()
	report.Title = nasty
	report.Settings = map[string]string{"tick": "60"}
	return report
}

func saved(t *testing.T, report *timing.Report, name string) (path string, data []byte) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	if err := report.Save(path); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, data
}

func TestJSONComesBackWholeAndSaysWhatItLacks(t *testing.T) {
	report := sample()
	report.Summary.Worst = nil
	path, _ := saved(t, report, "A run.JSON")
	loaded, err := timing.Load(path)
	if err != nil || !reflect.DeepEqual(loaded, report) {
		t.Fatalf("%v, or it differs", err)
	}
	if strings.Contains(loaded.String(), nasty) {
		t.Error("the title is printed as it is")
	}
	if loaded.Summary.Frames != 600 || len(loaded.Frames) != 256 || loaded.MissingRows != 344 {
		t.Errorf("%d rows and %d missing of:\n%v", len(loaded.Frames), loaded.MissingRows, loaded)
	}
}

func TestCSVHasPresentMonsColumnsAndNoFormulas(t *testing.T) {
	_, data := saved(t, sample(), "run.csv")
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil || len(rows) != 257 {
		t.Fatalf("%d rows: %v", len(rows), err)
	}
	for name, want := range map[string]string{
		"Application":       "'" + nasty,
		"MsBetweenPresents": "10.0000",
		"MsAnimationError":  "0.0000",
		"MsGPUTime":         "NA",
		"MsSpan:" + nasty:   "1.0000",
		"MissingRows":       "344",
		"MsInputToScreen":   "2.7500",
		"Discarded":         "0",
		"Source":            "inferred",
	} {
		if at := slices.Index(rows[0], name); at < 0 || rows[9][at] != want {
			t.Errorf("%q is not %q in %q", name, want, rows[9])
		}
	}
}

func TestATracesPhasesFillItsFrames(t *testing.T) {
	_, data := saved(t, sample(), "run.trace.json")
	var trace struct {
		TraceEvents []struct {
			Name, Ph string
			Dur      float64
		}
	}
	if err := json.Unmarshal(data, &trace); err != nil {
		t.Fatal(err)
	}
	sums := map[string]float64{}
	for _, e := range trace.TraceEvents {
		sums[e.Name] += e.Dur
	}
	phases := sums["input"] + sums["render"] + sums["wait"]
	if sums["frame"] != 2_560_000 || sums[nasty] != 256_000 || math.Abs(phases-sums["frame"]) > 1 {
		t.Error(sums)
	}
}

func TestBadFilesAreRefusedByCause(t *testing.T) {
	_, good := saved(t, sample(), "run.json")
	_, table := saved(t, sample(), "run.csv")
	edited := func(from, to string) string { return strings.Replace(string(good), from, to, 1) }
	manyFrames := `{"format":"takt-timing","frames":[` + strings.Repeat("1,", 1<<20) + "1]}"
	manyHitches := `{"format":"takt-timing","summary":{"worst":[` + strings.Repeat("{},", 1<<21) + "{}]}}"
	fromWindows := "\uFEFF\r\n" + strings.ReplaceAll(string(good), "},{", "},\r\n {")

	tests := []struct{ text, refusal string }{
		{text: manyFrames, refusal: "more than the limit"},
		{text: manyHitches, refusal: "more than the limit"},
		{text: string(good[:len(good)/2]), refusal: "cut off"},
		{text: "", refusal: "not a Takt timing file"},
		{text: `{"a":1}`, refusal: "not a Takt timing file"},
		{text: string(table), refusal: "not a Takt timing file"},
		{text: edited(`"version":2`, `"version":3`), refusal: "version 3 is newer"},
		{text: edited(`"finished"`, `"?"`), refusal: "how the run ended"},
		{text: edited(`"ticks":`, `"ticks":"x","y":`), refusal: "damaged"},
		{text: fromWindows},
	}
	for _, test := range tests {
		path := filepath.Join(t.TempDir(), "run.json")
		if err := os.WriteFile(path, []byte(test.text), 0o666); err != nil {
			t.Fatal(err)
		}
		_, err := timing.Load(path)
		refused := err != nil
		if refused != (test.refusal != "") || refused && !strings.Contains(err.Error(), test.refusal) {
			t.Errorf("%.30q: got %v, want %q", test.text, err, test.refusal)
		}
	}
}

func TestAPathIsCheckedWithoutATrace(t *testing.T) {
	folder := t.TempDir()
	for name, usable := range map[string]bool{"a.json": true, "a.txt": false, "missing/a.csv": false} {
		if err := timing.CheckPath(filepath.Join(folder, name)); (err == nil) != usable {
			t.Errorf("%s: %v", name, err)
		}
	}
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

func TestVersion1StillOpens(t *testing.T) {
	r, err := timing.Load("testdata/version1.json")
	if err != nil || r.Summary.Frames != 12 || len(r.Frames) != 12 {
		t.Fatalf("%v: %+v", err, r)
	}
	if r.Settings["fps"] != "100" || r.Frames[5].Target != 10*ms || r.Spans[0].Name != "load" {
		t.Errorf("%+v", r)
	}

	text := r.String()
	absent := regexp.MustCompile(`input-to-screen +absent`).MatchString(text)
	if r.Ending != (timing.Ending{}) || r.Summary.Source != "" || strings.Contains(text, "never shown") || !absent {
		t.Errorf("it claims to know what was not recorded:\n%s", text)
	}
}

func FuzzLoad(f *testing.F) {
	seed, _ := os.ReadFile("testdata/version1.json")
	f.Add(seed)
	seed, _ = os.ReadFile("testdata/version2.json")
	f.Add(seed)
	path := filepath.Join(f.TempDir(), "run.json")
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
		if r, err := timing.Load(path); err == nil && !strings.Contains(r.String(), "frames a second") {
			t.Error(r)
		}
	})
}

func BenchmarkRecordAFrame(b *testing.B) {
	l, err := loop.New(loop.Config{Style: loop.Simple, Timing: timing.NewRecorder(0)})
	for hooks := new(loop.Hooks); err == nil && b.Loop(); {
		err = l.Frame(hooks)
	}
}

func BenchmarkFile(b *testing.B) {
	for _, length := range []time.Duration{6 * time.Minute, time.Hour} {
		recorder := timing.NewRecorder(timing.MaxRows)
		m := simulate.New(loop.Config{Timing: recorder}).Connect(60)
		m.Work = simulate.Between(ms, 5*ms, 1)
		m.Noise = simulate.Between(0, ms/4, 2)
		m.Run(length)

		report := recorder.Report()
		path := filepath.Join(b.TempDir(), "run.json")
		save := func() error { return report.Save(path) }
		load := func() error {
			_, err := timing.Load(path)
			return err
		}
		for _, job := range []struct {
			name string
			do   func() error
		}{{name: "save", do: save}, {name: "load", do: load}} {
			b.Run(job.name+"/"+length.String(), func(b *testing.B) {
				for b.Loop() {
					if err := job.do(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
