package report_test

import (
	"context"
	"flag"
	"fmt"
	"io"
	"math"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/tools/report"
)

var realTrials = flag.Int("real", 0, "try the gate on real runs, this many times for each cell of the grid")

// uncapped writes a run of 100 frames that are all update, each as long as ms says.
func (s *simulation) uncapped(ms func(frame int) float64, change func(*timing.Report)) string {
	r := timing.Report{Format: "takt-timing", Version: 2, Ending: timing.Ending{How: timing.Finished}}
	for i := range 100 {
		length := time.Duration(ms(i) * float64(time.Millisecond))
		r.Frames = append(r.Frames, timing.Frame{Interval: length, Update: length, Ticks: 1, GPU: timing.Absent})
		r.Summary.Frames++
		r.Summary.Duration += length
	}
	r.Summary.Figures = map[string]timing.Stats{"frame": {Count: 100, P99: 1}}
	if change != nil {
		change(&r)
	}
	return s.write(&r)
}

func (s *simulation) steady(each ...float64) (paths []string) {
	for _, ms := range each {
		paths = append(paths, s.uncapped(func(int) float64 { return ms }, nil))
	}
	return paths
}

func oneMillisecond(int) float64 { return 1 }

// slowEvery has the last of every so many frames take that many milliseconds, and the others one.
func slowEvery(frames int, slow float64) func(frame int) float64 {
	return func(frame int) float64 {
		if (frame+1)%frames == 0 {
			return slow
		}
		return 1
	}
}

func gate(baselines, runs []string) error {
	var args []string
	for _, path := range baselines {
		args = append(args, "-baseline", path)
	}
	return report.Main(append(args, runs...), io.Discard)
}

func TestSpreadNeverExcusesARun(t *testing.T) {
	const slower, noisy = "a regression", "too noisy to judge"
	for _, c := range []struct {
		baselines, runs []float64
		want            string
	}{
		{baselines: []float64{1, 1, 1}, runs: []float64{1.08, 1, 1.04}},
		{baselines: []float64{1, 1, 1}, runs: []float64{2, 4, 6}, want: slower},
		{baselines: []float64{1, 1, 1}, runs: []float64{1, 20, 20}, want: slower},
		{baselines: []float64{1, 1, 1}, runs: []float64{1, 1, 20}, want: noisy},
		{baselines: []float64{1, 1, 1}, runs: []float64{0.5, 0.5, 1.5}, want: noisy},
		{baselines: []float64{1, 1, 1}, runs: []float64{0.85, 1.18, 1.18}, want: noisy},
		{baselines: slices.Repeat([]float64{1}, 8), runs: []float64{1, 1, 1, 1, 1, 1, 1, 1.3}, want: noisy},
		{baselines: []float64{1, 1, 20}, runs: []float64{1, 1, 1}},
		{baselines: []float64{1, 1, 20}, runs: []float64{4, 4, 4}, want: noisy},
		{baselines: []float64{1, 20, 20}, runs: []float64{3, 3, 3}, want: noisy},
		{baselines: []float64{1, 4, 8}, runs: []float64{1, 4, 8}, want: noisy},

		// As a shell expands -baseline a?.json slow.json.
		{baselines: []float64{1}, runs: []float64{1, 1, 1, 1, 1.15}, want: slower},
		{baselines: []float64{1}, runs: []float64{1, 1, 1, 1, 1.05}},
	} {
		s := newSimulation(t)
		err := gate(s.steady(c.baselines...), s.steady(c.runs...))
		if !says(err, c.want) {
			t.Errorf("%v, then %v: got %v, want %q", c.baselines, c.runs, err, c.want)
		}
	}
}

func TestALoneRunIsJudgedPartByPart(t *testing.T) {
	rising := func(frame int) float64 { return 1 + float64(frame)/10 }
	for name, c := range map[string]struct {
		baseline, run func(frame int) float64
		want          string
	}{
		"the same uneven work": {baseline: rising, run: rising},
		"that, slower": {
			baseline: rising,
			run:      func(frame int) float64 { return 1.2 * rising(frame) },
			want:     "a regression",
		},
		"wandering apart": {
			baseline: rising,
			run:      func(frame int) float64 { return rising(99 - frame) },
			want:     "too noisy",
		},
		"a long tail that grows": {
			baseline: slowEvery(10, 6),
			run:      slowEvery(10, 8),
			want:     "frame p99 went from 6.00 to 8.00 ms",
		},
		"one freeze": {
			baseline: oneMillisecond,
			run:      slowEvery(100, 101),
			want:     "frame mean went from 1.00 to 2.00 ms",
		},
		"a new tail": {
			baseline: oneMillisecond,
			run:      slowEvery(10, 1.2),
			want:     "frame p99 went from 1.00 to 1.20 ms (+20.0 %), a regression",
		},
	} {
		s := newSimulation(t)
		err := gate([]string{s.uncapped(c.baseline, nil)}, []string{s.uncapped(c.run, nil)})
		if !says(err, c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestARunThatDidNotFinishPassesNoGate(t *testing.T) {
	cutTo := func(frames int) func(*timing.Report) {
		return func(r *timing.Report) {
			r.Frames = r.Frames[:frames]
			r.Summary.Frames = int64(frames)
			r.Summary.Duration = time.Duration(frames) * ms
		}
	}
	toVersion1 := func(r *timing.Report) {
		r.Version = 1
		r.Ending = timing.Ending{}
	}
	for _, c := range []struct {
		change           func(*timing.Report)
		baseline, budget string // what each gate says
	}{
		{
			change:   func(r *timing.Report) { r.Ending = timing.Ending{How: timing.Failed, Why: "it panicked"} },
			baseline: "the run failed: it panicked",
			budget:   "the run failed",
		},
		{
			change:   func(r *timing.Report) { r.Ending = timing.Ending{How: timing.Early, Why: "it quit"} },
			baseline: "the run ended early: it quit",
			budget:   "the run ended early",
		},
		{change: toVersion1},
		{change: cutTo(30), baseline: "ended early: it has 30 frames"},
		{change: cutTo(3), baseline: "too short to judge"},
	} {
		s := newSimulation(t)
		good := s.steady(1)
		odd := s.uncapped(oneMillisecond, c.change)

		if err := gate(good, []string{odd}); !says(err, c.baseline) {
			t.Errorf("against a baseline: got %v, want %q", err, c.baseline)
		}
		if err := report.Main([]string{"-budget", "p99=1s", odd}, io.Discard); !says(err, c.budget) {
			t.Errorf("against a budget: got %v, want %q", err, c.budget)
		}
		if err := report.Main([]string{odd}, io.Discard); err != nil {
			t.Errorf("with no gate: %v", err)
		}
		if c.budget != "" && gate([]string{odd}, good) == nil {
			t.Errorf("%s, and it served as a baseline", c.budget)
		}
	}
}

func TestReplaysOfDifferentRecordingsAreNotCompared(t *testing.T) {
	s := newSimulation(t)
	replayOf := func(recording string) []string {
		return []string{s.uncapped(oneMillisecond, func(r *timing.Report) {
			r.Settings = map[string]string{"replay": "true", "recording": recording}
		})}
	}
	if err := gate(replayOf("a"), replayOf("b")); !says(err, `recording "a" and "b"`) {
		t.Error(err)
	}
	if err := gate(replayOf(""), replayOf("b")); err != nil {
		t.Errorf("with a baseline that does not say: %v", err)
	}
}

var slowdowns = []float64{1, 1.05, 1.2, 1.5, 2, 4, 20}

// A cell counts the verdicts on one slowdown under one kind of noise.
type cell struct{ passed, noisy, slower int }

// A runMaker returns the path of a new timing file.
type runMaker func(slowdown float64, round int, isBaseline bool) string

// gridRow gates three runs of each slowdown against three baselines, with a limit of 10 %. It has
// them made in turn, a baseline and then each slowdown, and tells makeRun which round that is.
func gridRow(t *testing.T, noise string, trials int, makeRun runMaker) []cell {
	t.Helper()
	row := make([]cell, len(slowdowns))
	for range trials {
		var baselines []string
		runs := make([][]string, len(slowdowns))
		for round := range 3 {
			baselines = append(baselines, makeRun(1, round, true))
			for i, slowdown := range slowdowns {
				runs[i] = append(runs[i], makeRun(slowdown, round, false))
			}
		}
		for i := range row {
			err := gate(baselines, runs[i])
			switch {
			case err == nil:
				row[i].passed++
			case strings.Contains(err.Error(), "a regression"):
				row[i].slower++
			case strings.Contains(err.Error(), "too noisy"):
				row[i].noisy++
			default:
				t.Fatal(err)
			}
		}
	}
	t.Logf("%-22s passed, too noisy and slower at %v: %v", noise, slowdowns, row)
	return row
}

func TestTheGateOverAGridOfSlowdownsAndNoise(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads thousands of files")
	}
	const trials = 50
	s := newSimulation(t)
	disturbed := func(bad bool) float64 {
		if bad {
			return 1.5 + 3.5*s.random.Float64()
		}
		return 1
	}
	for _, noise := range []struct {
		name        string
		ofRun       func(round int, isBaseline bool) float64
		drift       float64 // at most, from a run's first frame to its last
		falseAlarms int     // at most, with no slowdown
	}{
		{
			name:  "even, 2 %",
			ofRun: func(int, bool) float64 { return 1 + 0.02*s.random.NormFloat64() },
		},
		{
			name:        "even, 5 %",
			ofRun:       func(int, bool) float64 { return 1 + 0.05*s.random.NormFloat64() },
			falseAlarms: trials / 5,
		},
		{
			name:        "even, 20 %",
			ofRun:       func(int, bool) float64 { return math.Exp(0.2 * s.random.NormFloat64()) },
			falseAlarms: trials,
		},
		{
			name:        "drifting",
			ofRun:       func(round int, _ bool) float64 { return 1 + 0.05*float64(round) },
			drift:       0.1,
			falseAlarms: trials / 10,
		},
		{
			name:  "one bad baseline",
			ofRun: func(round int, isBaseline bool) float64 { return disturbed(isBaseline && round == 1) },
		},
		{
			name:        "one bad run",
			ofRun:       func(round int, isBaseline bool) float64 { return disturbed(!isBaseline && round == 1) },
			falseAlarms: trials,
		},
	} {
		row := gridRow(t, noise.name, trials, func(slowdown float64, round int, isBaseline bool) string {
			level := 4 * slowdown * noise.ofRun(round, isBaseline)
			drift := noise.drift * s.random.Float64()
			return s.uncapped(func(frame int) float64 {
				return level * (1 + drift*float64(frame)/100) * (1 + 0.05*s.random.NormFloat64())
			}, nil)
		})
		if row[0].noisy+row[0].slower > noise.falseAlarms {
			t.Errorf("%s: too many false alarms", noise.name)
		}
		for i, slowdown := range slowdowns {
			if slowdown == 1.2 && row[i].passed > trials/10 || slowdown > 1.2 && row[i].passed > 0 {
				t.Errorf("%s: a slowdown of %v passed %d times", noise.name, slowdown, row[i].passed)
			}
		}
	}
}

// What real runs come to depends on the machine, so this is for docs/performance.md and not for CI.
func TestTheGateOnRealRuns(t *testing.T) {
	if *realTrials == 0 {
		t.Skip("ask for it with -real")
	}
	d := desktop.New(t)
	folder := t.TempDir()
	desktop.Output(t, exec.Command("go", "build", "-o", folder, "../../rigs/realruns"))
	files := 0
	for noise, isBusy := range map[string]func(round int) bool{
		"idle":               func(int) bool { return false },
		"all cores busy":     func(int) bool { return true },
		"one round in three": func(round int) bool { return round == 1 },
	} {
		row := gridRow(t, noise, *realTrials, func(slowdown float64, round int, _ bool) string {
			ctx, rest := context.WithCancel(t.Context())
			defer rest()
			if isBusy(round) {
				occupyAllCores(ctx)
			}

			files++
			path := filepath.Join(folder, fmt.Sprint(files, ".json"))
			args := strings.Fields("-size 160x100 -loop simple -vsync=false -frames 200 -timing")
			game := d.Command(filepath.Join(folder, "realruns"), append(args, path)...)
			game.Env = append(game.Env, fmt.Sprint("SLOWDOWN=", slowdown))
			desktop.Output(t, game)
			return path
		})
		if last := row[len(row)-1]; last.passed > 0 {
			t.Errorf("%s: the slowest passed", noise)
		}
	}
}

func occupyAllCores(ctx context.Context) {
	for range runtime.NumCPU() {
		go func() {
			for ctx.Err() == nil {
				_ = math.Sqrt(2)
			}
		}()
	}
}
