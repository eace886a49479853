package report_test

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/tools/report"
)

const framesAHitch = 10

var (
	findPath = timing.Call{Function: "example.com/caves.(*Enemy).findPath", File: "/src/caves/enemy.go", Line: 88}
	recurse  = timing.Call{Function: "example.com/caves.walk", File: "/src/caves/walk.go", Line: 7}
	heapPush = timing.Call{Function: "container/heap.Push", File: "/go/src/container/heap/heap.go", Line: 53}
	busy     = timing.Place{
		Activity: timing.Busy,
		At:       findPath,
		Stack:    []timing.Call{heapPush, findPath, recurse, recurse, recurse},
	}
)

// hitching returns a run with frames of 10 ms, and that many hitches in its updates at one place. The first takes
// 50 ms and the others 30. One more, in its rendering, takes 25 ms and has no place.
func hitching(hitches int, place timing.Place) *timing.Report {
	const warmUp = 40
	recorder := timing.NewRecorder(warmUp + (hitches+1)*framesAHitch)
	var now time.Duration
	add := func(count int, update, render time.Duration) {
		for range count {
			f := timing.Frame{Start: now, Interval: update + render, Update: update, Render: render}
			f.GCs = 1 // which took no time, so that no real one is blamed
			recorder.Add(&f)
			recorder.SetGPU(f.Index, 3*ms,
				timing.GPUPart{Name: "main/opaque", Time: ms}, timing.GPUPart{Name: "view 2/Rain", Time: 2 * ms})
			now += f.Interval
		}
	}
	add(warmUp, 5*ms, 5*ms)
	update := 45 * ms
	for range hitches {
		add(1, update, 5*ms)
		add(framesAHitch-1, 5*ms, 5*ms)
		update = 25 * ms
	}
	add(1, 5*ms, 20*ms)

	r := recorder.Report()
	give := func(h *timing.Hitch) {
		if h.Cause == "update" {
			h.Place = place
		}
	}
	for _, list := range [][]timing.Hitch{r.Hitches, r.Summary.Worst} {
		for i := range list {
			give(&list[i])
		}
	}
	give(&r.Summary.Groups[0].Worst)
	r.Summary.Groups[0].Name = "update, busy in " + place.At.String()
	return r
}

// page returns the HTML of the runs, and what is printed of them.
func (s *simulation) page(runs ...*timing.Report) (html, text string) {
	s.t.Helper()
	path := filepath.Join(s.folder, "page.html")
	args := []string{"-html", path}
	for _, r := range runs {
		args = append(args, s.write(r))
	}
	var out strings.Builder
	if err := report.Main(args, &out); err != nil {
		s.t.Fatal(err)
	}
	return readText(s.t, path), out.String()
}

// found returns what the pattern's group matches, each time.
func found(text, pattern string) (all []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	return all
}

const markPattern = `<a href="#([^"]*)" title=`

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing", part)
		}
	}
}

func TestThePageShowsAStackOnceForAllHitchesThatHaveIt(t *testing.T) {
	html, _ := newSimulation(t).page(hitching(1200, busy))
	wantAll(t, html,
		"1200 hitches, 24020 ms lost. The file keeps 1009 of them",
		"1 hitch, 15.0 ms lost.",
		`<li class="inner">heap.Push<span>heap/heap.go:53`,
		`<li class="named">caves.(*Enemy).findPath<span>/src/caves/enemy.go:88`,
		"<li>caves.walk × 3",
		"No stack was taken",
		"view 2/Rain",
	)
	if stacks := strings.Count(html, "heap.Push"); stacks != 1 {
		t.Errorf("the stack is there %d times", stacks)
	}
	if marks := len(found(html, markPattern)); marks != 1010 {
		t.Errorf("%d marks, want the latest thousand and the ten worst", marks)
	}
}

func TestTheOuterCallsThatStacksShareAreShownOnce(t *testing.T) {
	deep := busy
	deep.Stack = []timing.Call{findPath}
	for i := range 10 {
		deep.Stack = append(deep.Stack, timing.Call{Function: "main.caller" + strconv.Itoa(i)})
	}
	r := hitching(2, deep)
	r.Hitches[1].Stack = slices.Clone(deep.Stack)
	r.Hitches[1].Stack[7].Function = "main.callerX"

	html, _ := newSimulation(t).page(r)
	callers := strings.Join(found(html, `main\.caller(.)`), "")
	if callers != "0123456"+"012345X"+"789" {
		t.Errorf("the callers are %s", callers)
	}
}

func TestEachLinkOfThePageLeadsToOneEntry(t *testing.T) {
	rowless := hitching(3, busy)
	rowless.Frames = rowless.Frames[45:]
	html, _ := newSimulation(t).page(hitching(3, busy), rowless)

	ids := map[string]int{}
	for _, id := range found(html, ` id="([^"]*)"`) {
		ids[id]++
	}
	for _, link := range found(html, ` href="#?([^"]*)"`) {
		if ids[link] != 1 {
			t.Errorf("%d entries are called %s", ids[link], link)
		}
	}
	marks := slices.Sorted(slices.Values(found(html, markPattern)))
	want := "run1-frame40 run1-frame50 run1-frame60 run1-frame70 run2-frame50 run2-frame60 run2-frame70"
	if strings.Join(marks, " ") != want {
		t.Errorf("the marks are %v", marks)
	}
	wantAll(t, html, `<tr id="run2-frame40"><td>40<td>earlier`, `<tr id="run2-frame50"><td>50<td>0.54`)
}

func TestAMarkIsAtItsFramesTimeAndHeight(t *testing.T) {
	html, _ := newSimulation(t).page(hitching(2, busy))
	percent := func(frame, side string) float64 {
		text := found(html, `frame`+frame+`" title=[^>]*`+side+`: ([0-9.]*)%`)
		value, _ := strconv.ParseFloat(text[0], 64)
		return value
	}
	// The middles of the frames are at 425, 555 and 672.5 ms, and they take 50, 30 and 25 ms.
	across := (percent("50", "left") - percent("40", "left")) / (percent("60", "left") - percent("40", "left"))
	up := (percent("50", "bottom") - percent("60", "bottom")) / (percent("40", "bottom") - percent("60", "bottom"))
	if across < 0.52 || across > 0.53 || up < 0.19 || up > 0.21 || percent("60", "left") < 95 {
		t.Errorf("the second mark is %.3f of the way across, and %.3f of the way up", across, up)
	}
}

func TestTheTextOfAStackStaysText(t *testing.T) {
	call := timing.Call{Function: `main."><img src=x>`, File: "</style><script>\x1b[2J"}
	r := hitching(2, timing.Place{Activity: "<b>busy", At: call, Stack: []timing.Call{call}})
	r.Summary.Figures["gpu:<img>"] = timing.Stats{Count: 1}
	html, text := newSimulation(t).page(r, r)
	for _, markup := range []string{"<img", "<script", "<b>busy", "ZgotmplZ"} {
		if strings.Contains(html, markup) {
			t.Errorf("the page has %s", markup)
		}
	}
	wantAll(t, html, "&lt;img src=x&gt;", "&lt;/style&gt;&lt;script&gt;")
	if strings.Contains(text, "\x1b") {
		t.Errorf("%q", text)
	}
}

func TestTheComparisonNamesEachRunsCostliestCause(t *testing.T) {
	old := hitching(12, timing.Place{})
	old.Version = 1
	old.Hitches = nil
	old.Summary.Groups = nil
	delete(old.Summary.Figures, "gpu:main/opaque")

	html, text := newSimulation(t).page(old, hitching(3, busy))
	wantAll(t, text,
		"1.json: the costliest cause of its worst hitches is 10 × update: 220 ms lost",
		"2.json: the costliest cause is 3 × update, busy in Enemy.findPath (enemy.go:88): 80.0 ms lost",
		"gpu:main/opaque p50 ms",
	)
	wantAll(t, html, "only the worst 10 of its 13 hitches", `<tr id="run1-frame40">`, "frame 40 took 50.0 ms")
}

func TestAPartOfTheGPUsTimeCanHaveABudget(t *testing.T) {
	path := newSimulation(t).write(hitching(1, busy))
	for budget, want := range map[string]string{
		"gpu:main/opaque=1.1ms":     "",
		"gpu:view 2/Rain.p50=1.1ms": "gpu:view 2/Rain p50 is 2.00 ms, over",
		"gpu:main/sky=1s":           "absent",
	} {
		if err := report.Main([]string{"-budget", budget, path}, io.Discard); !says(err, want) {
			t.Errorf("%s: got %v, want %q", budget, err, want)
		}
	}
}

// oddRuns are well formed, but nothing that a recorder would write.
func oddRuns() (all [][]byte) {
	const longest = time.Duration(1<<63 - 1)
	for _, change := range []func(*timing.Report){
		func(*timing.Report) {},
		func(r *timing.Report) { slices.Reverse(r.Frames) },
		func(r *timing.Report) { r.Frames = r.Frames[:1] },
		func(r *timing.Report) { r.Frames = make([]timing.Frame, 3) },
		func(r *timing.Report) { r.Frames[2] = timing.Frame{Start: -longest, Interval: -longest, Swap: -1} },
		func(r *timing.Report) { r.Frames = []timing.Frame{{Start: longest, Interval: longest, GPU: longest}} },
		func(r *timing.Report) { r.Frames = []timing.Frame{{Start: -ms, Interval: -ms, Update: -ms}} },
		func(r *timing.Report) { r.Hitches = []timing.Hitch{{Frame: -4, Interval: -ms}, {Frame: -4}} },
		func(r *timing.Report) { r.Summary.Groups = []timing.HitchGroup{{Lost: -ms}, {}} },
		func(r *timing.Report) { r.SpanUses = []timing.Span{{Frame: 9, Uses: -1, Duration: ms}} },
		func(r *timing.Report) { r.Summary.Figures = map[string]timing.Stats{"gpu:": {Count: 1}} },
	} {
		r := hitching(1, busy)
		r.Frames = r.Frames[38:43]
		r.GPUParts = r.GPUParts[76:84]
		change(r)
		data, _ := json.Marshal(r)
		all = append(all, data)
	}
	return all
}

func FuzzEveryOutput(f *testing.F) {
	for _, data := range oddRuns() {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		t.Chdir(t.TempDir())
		if err := os.WriteFile("run.json", data, 0o666); err != nil {
			t.Fatal(err)
		}
		r, err := timing.Load("run.json")
		if err != nil || len(r.Frames) == 0 {
			return
		}
		args := strings.Fields("-html a.html -csv a.csv -trace a.trace.json run.json")
		if err := report.Main(args, io.Discard); err != nil {
			t.Fatal(err)
		}
		if !json.Valid([]byte(readText(t, "a.trace.json"))) {
			t.Error("the trace is not JSON")
		}
	})
}
