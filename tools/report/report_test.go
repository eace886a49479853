package report_test

import (
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/tools/report"
)

const ms = time.Millisecond

// says reports whether the error holds that text. An empty text stands for no error.
func says(err error, want string) bool {
	if err == nil {
		return want == ""
	}
	return want != "" && strings.Contains(err.Error(), want)
}

// A simulation writes made-up timing files.
type simulation struct {
	t      *testing.T
	folder string
	random *rand.Rand
	files  int
}

func newSimulation(t *testing.T) *simulation {
	return &simulation{t: t, folder: t.TempDir(), random: rand.New(rand.NewPCG(1, 2))}
}

// A paced run is one at 60 Hz.
type paced struct {
	frames     int
	update     time.Duration
	frameNoise float64 // the share by which each frame varies
	runNoise   float64 // and the run as a whole
	change     func(*timing.Report)
}

// save writes the run, and returns its path.
func (s *simulation) save(run paced) string {
	whole := 1 + run.runNoise*s.random.NormFloat64()
	vary := func(d time.Duration) time.Duration {
		return time.Duration(float64(d) * (1 + run.frameNoise*s.random.NormFloat64()))
	}

	recorder := timing.NewRecorder(run.frames)
	for i := range run.frames {
		recorder.AddSpan("a.b, <i>", timing.Update, 0, ms)
		recorder.Add(&timing.Frame{
			Start:    time.Duration(i) * time.Second / 60,
			Interval: vary(time.Second / 60),
			Ticks:    1,
			GPU:      timing.Absent,
			Update:   time.Duration(float64(vary(run.update)) * whole),
			Render:   time.Duration(float64(vary(3*ms)) * whole),
		})
	}

	r := recorder.Report()
	r.Settings = map[string]string{"size": "1x1"}
	if run.change != nil {
		run.change(r)
	}
	return s.write(r)
}

// write keeps the latest few files. It does without Report.Save, which waits for the disk.
func (s *simulation) write(r *timing.Report) string {
	s.files++
	path := filepath.Join(s.folder, strconv.Itoa(s.files%30)+".json")
	data, err := json.Marshal(r)
	if err := errors.Join(err, os.WriteFile(path, data, 0o666)); err != nil {
		s.t.Fatal(err)
	}
	return path
}

func TestTheGatePassesNoiseAndFailsASlowerUpdate(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads thousands of files")
	}
	for runs, runNoise := range map[int]float64{1: 0, 5: 0.05} {
		s := newSimulation(t)
		usual := paced{frames: 300 / runs, update: 4 * ms, frameNoise: 0.05, runNoise: runNoise}
		slow := usual
		slow.update = usual.update * 6 / 5

		var falseAlarms, caught int
		for range 100 {
			var baselines, same, slower []string
			for range runs {
				baselines = append(baselines, s.save(usual))
				same = append(same, s.save(usual))
				slower = append(slower, s.save(slow))
			}
			if gate(baselines, same) != nil {
				falseAlarms++
			}
			if says(gate(baselines, slower), "update p50") {
				caught++
			}
		}

		t.Logf("%d runs a side: %d false alarms, %d caught", runs, falseAlarms, caught)
		if falseAlarms > 1 || caught < 95 {
			t.Fail()
		}
	}
}

func TestBudgetsAndBaselines(t *testing.T) {
	s := newSimulation(t)
	otherMachine := func(r *timing.Report) {
		r.Renderer = "GPU"
		r.Settings["size"] = "2x2"
	}
	names := strings.NewReplacer(
		"GOOD", s.save(paced{frames: 50, update: 4 * ms}),
		"SLOW", s.save(paced{frames: 50, update: 5 * ms}),
		"NONE", s.save(paced{}),
		"OTHER", s.save(paced{frames: 50, update: 4 * ms, change: otherMachine}),
	)
	for line, want := range map[string]string{
		"-budget p99=20ms,update.worst=4.1ms GOOD": "",
		"GOOD -budget P99.9=16ms":                  "frame p99.9 is 16.7 ms, over",
		"-budget update=4.5ms GOOD SLOW":           "update p99 is 5.00 ms, over",
		"-budget gpu.p50=1s GOOD":                  "absent",
		"-budget span:other=1s GOOD":               "absent",
		"-budget p50=1s NONE":                      "no frames",
		"-budget p98=1ms GOOD":                     "a budget names",
		"-budget p99=20 GOOD":                      "with its unit",

		"-baseline GOOD SLOW":                  "(+25.0 %), a regression",
		"-baseline GOOD -max-regress 30% SLOW": "",
		"-baseline SLOW GOOD":                  "",
		"-baseline GOOD NONE":                  "no frames",
		"-baseline GOOD OTHER":                 `renderer "" and "GPU"; size "1x1" and "2x2"`,

		"-max-regress 5% GOOD": "needs a -baseline",
		"-html GOOD SLOW":      ".html",
		"":                     "needs a timing file",
	} {
		args := strings.Fields(line)
		for i := range args {
			args[i] = names.Replace(args[i])
		}
		if err := report.Main(args, io.Discard); !says(err, want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func TestThePageAndTheComparisonKeepTextAsText(t *testing.T) {
	s := newSimulation(t)
	nasty := func(r *timing.Report) {
		r.Title = "<script>x</script>"
		r.Renderer = "\x1b[2J"
	}
	long := s.save(paced{frames: 2000, update: 4 * ms})
	odd := s.save(paced{frames: 1, update: 5 * ms, change: nasty})
	empty := s.save(paced{})

	page := filepath.Join(s.folder, "page.html")
	var out strings.Builder
	if err := report.Main([]string{"-html", page, long, odd, empty}, &out); err != nil {
		t.Fatal(err)
	}

	html := readText(t, page)
	if charts := strings.Count(html, "<svg"); charts != 6 {
		t.Errorf("%d charts, want three for each run that has frames", charts)
	}
	escaped := strings.Contains(html, "&lt;script&gt;") && strings.Contains(html, "a.b, &lt;i&gt;")
	if !escaped || strings.Contains(html, "<script") {
		t.Error("text is not escaped")
	}
	if text := out.String(); !strings.Contains(text, "5.00 (+25.0 %)") || strings.Contains(text, "\x1b") {
		t.Error(text)
	}
}

func TestThePageSaysWhyARunDidNotFinish(t *testing.T) {
	s := newSimulation(t)
	fail := func(r *timing.Report) { r.Ending = timing.Ending{How: timing.Failed, Why: "<no ink>"} }
	failed := s.save(paced{frames: 5, update: ms, change: fail})
	finished := s.save(paced{frames: 5, update: ms})

	page := filepath.Join(s.folder, "page.html")
	if err := report.Main([]string{"-html", page, finished, failed}, io.Discard); err != nil {
		t.Fatal(err)
	}

	html := readText(t, page)
	endedBadly := strings.Count(html, "The run ")
	if endedBadly != 1 || !strings.Contains(html, "The run failed: &lt;no ink&gt;") {
		t.Errorf("%d runs are said to have ended badly, or the cause is not there as text", endedBadly)
	}
}

func readText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
