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

type simulation struct {
	t      *testing.T
	folder string
	random *rand.Rand
	files  int
}

func newSimulation(t *testing.T) *simulation {
	return &simulation{t: t, folder: t.TempDir(), random: rand.New(rand.NewPCG(1, 2))}
}

// save writes a run at 60 Hz whose frames, and whose run as a whole, vary by those shares.
func (s *simulation) save(frames int, update time.Duration, frameNoise, runNoise float64, change func(*timing.Report)) string {
	recorder, whole := timing.NewRecorder(frames), 1+runNoise*s.random.NormFloat64()
	vary := func(d time.Duration) time.Duration {
		return time.Duration(float64(d) * (1 + frameNoise*s.random.NormFloat64()))
	}
	for i := range frames {
		recorder.AddSpan("a.b, <i>", timing.Update, 0, ms)
		recorder.Add(&timing.Frame{
			Start: time.Duration(i) * time.Second / 60, Interval: vary(time.Second / 60), Ticks: 1, GPU: timing.Absent,
			Update: time.Duration(float64(vary(update)) * whole), Render: time.Duration(float64(vary(3*ms)) * whole),
		})
	}
	r := recorder.Report()
	if r.Settings = map[string]string{"size": "1x1"}; change != nil {
		change(r)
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
		s, falseAlarms, caught := newSimulation(t), 0, 0
		for range 100 {
			var baselines, same, slower []string
			for range runs {
				baselines = append(baselines, "-baseline", s.save(300/runs, 4*ms, 0.05, runNoise, nil))
				same, slower = append(same, s.save(300/runs, 4*ms, 0.05, runNoise, nil)), append(slower, s.save(300/runs, 4*ms*6/5, 0.05, runNoise, nil))
			}
			if report.Main(append(baselines, same...), io.Discard) != nil {
				falseAlarms++
			}
			if err := report.Main(append(baselines, slower...), io.Discard); err != nil && strings.Contains(err.Error(), "update p50") {
				caught++
			}
		}
		if t.Logf("%d runs a side: %d false alarms, %d caught", runs, falseAlarms, caught); falseAlarms > 1 || caught < 95 {
			t.Fail()
		}
	}
}

func TestBudgetsAndBaselines(t *testing.T) {
	s := newSimulation(t)
	names := strings.NewReplacer(
		"GOOD", s.save(50, 4*ms, 0, 0, nil), "SLOW", s.save(50, 5*ms, 0, 0, nil), "NONE", s.save(0, 0, 0, 0, nil),
		"OTHER", s.save(50, 4*ms, 0, 0, func(r *timing.Report) { r.Renderer, r.Settings["size"] = "GPU", "2x2" }))
	for line, want := range map[string]string{
		"-budget p99=20ms,update.worst=4.1ms GOOD": "", "GOOD -budget P99.9=16ms": "frame p99.9 is 16.7 ms, over", "-budget update=4.5ms GOOD SLOW": "update p99 is 5.00 ms, over",
		"-budget gpu.p50=1s GOOD": "absent", "-budget span:other=1s GOOD": "absent", "-budget p50=1s NONE": "no frames", "-budget p98=1ms GOOD": "a budget names", "-budget p99=20 GOOD": "with its unit",
		"-baseline GOOD SLOW": "(+25.0 %), a regression", "-baseline GOOD -max-regress 30% SLOW": "", "-baseline SLOW GOOD": "", "-baseline GOOD NONE": "no frames",
		"-baseline GOOD OTHER": `renderer "" and "GPU"; size "1x1" and "2x2"`, "-max-regress 5% GOOD": "needs a -baseline", "-html GOOD SLOW": ".html", "": "needs a timing file",
	} {
		args := strings.Fields(line)
		for i := range args {
			args[i] = names.Replace(args[i])
		}
		if err := report.Main(args, io.Discard); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func TestThePageAndTheComparisonKeepTextAsText(t *testing.T) {
	s := newSimulation(t)
	page, nasty := filepath.Join(s.folder, "page.html"), func(r *timing.Report) { r.Title, r.Renderer = "<script>x</script>", "\x1b[2J" }
	var out strings.Builder
	if err := report.Main([]string{"-html", page, s.save(2000, 4*ms, 0, 0, nil), s.save(1, 5*ms, 0, 0, nasty), s.save(0, 0, 0, 0, nil)}, &out); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(page)
	if html := string(data); strings.Count(html, "<svg") != 6 || strings.Contains(html, "<script") || !strings.Contains(html, "&lt;script&gt;") || !strings.Contains(html, "a.b, &lt;i&gt;") {
		t.Errorf("%d charts, or text is not escaped", strings.Count(html, "<svg"))
	}
	if text := out.String(); !strings.Contains(text, "5.00 (+25.0 %)") || strings.Contains(text, "\x1b") {
		t.Error(text)
	}
}

func TestThePageSaysWhyARunDidNotFinish(t *testing.T) {
	s := newSimulation(t)
	failed := s.save(5, ms, 0, 0, func(r *timing.Report) { r.Ending = timing.Ending{How: timing.Failed, Why: "<no ink>"} })
	page := filepath.Join(s.folder, "page.html")
	if err := report.Main([]string{"-html", page, s.save(5, ms, 0, 0, nil), failed}, io.Discard); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(page)
	if html := string(data); strings.Count(html, "The run ") != 1 || !strings.Contains(html, "The run failed: &lt;no ink&gt;") {
		t.Errorf("%d runs are said to have ended badly, or the cause is not there as text", strings.Count(html, "The run "))
	}
}
