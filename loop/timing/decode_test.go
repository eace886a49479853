package timing_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

// loadWith loads the least file that there can be, with more members in it and in its summary.
func loadWith(t *testing.T, members, ofSummary string) (*timing.Report, error) {
	t.Helper()
	text := `{"format":"takt-timing","version":1,` + members + `"summary":{` + ofSummary + `"figures":{}}}`
	path := filepath.Join(t.TempDir(), "run.json")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return timing.Load(path)
}

func TestEachListIsReadUpToItsLimitAndNoFurther(t *testing.T) {
	tests := []struct {
		members, ofSummary string // with LIST for the rows
		limit              int
	}{
		{members: `"frames":LIST,`, limit: timing.MaxRows},
		{members: `"spans":LIST,`, limit: 4 * timing.MaxRows},
		{members: `"span_uses":LIST,`, limit: timing.MaxRows},
		{members: `"gpu_parts":LIST,`, limit: timing.MaxRows},
		{members: `"Hitches":LIST,`, limit: 1000},
		{members: `"hitches":[{"stack":LIST}],`, limit: 1024},
		{ofSummary: `"worst":LIST,`, limit: 1000},
		{ofSummary: `"worst":[{"stack":LIST}],`, limit: 1024},
		{ofSummary: `"groups":LIST,`, limit: 1000},
		{ofSummary: `"groups":[{"worst":{"stack":LIST}}],`, limit: 1024},
	}
	for _, test := range tests {
		load := func(rows int) error {
			list := strings.NewReplacer("LIST", "["+strings.Repeat("{},", rows-1)+"{}]")
			_, err := loadWith(t, list.Replace(test.members), list.Replace(test.ofSummary))
			return err
		}
		if err := load(test.limit); err != nil {
			t.Errorf("%+v: %v", test, err)
		}
		refusal := fmt.Sprintf("more than the limit of %d ", test.limit)
		if err := load(test.limit + 1); err == nil || !strings.Contains(err.Error(), refusal) {
			t.Errorf("%+v and one more: %v", test, err)
		}
	}
}

func TestWhatIsNoListHasLimitsToo(t *testing.T) {
	mebibyte := strings.Repeat("x", 1<<20)
	var figures, names strings.Builder
	for i := range 1001 {
		fmt.Fprintf(&figures, `"%d":{},`, i)
	}
	for i := range 64 {
		fmt.Fprintf(&names, `{"name":"%d%s"},`, i, mebibyte)
	}
	tests := []struct{ members, ofSummary, refusal string }{
		{members: `"hitches":[{"stack":[` + strings.Repeat("{},", 1<<21) + `{}]}],`, refusal: "4 MiB in one value"},
		{members: strings.Repeat(`"title":"`+mebibyte+`",`, 4), refusal: "4 MiB besides its rows"},
		{members: `"spans":[` + names.String() + `{}],`, refusal: "64 MiB of names"},
		{ofSummary: `"figures":{` + figures.String() + `"":{}},`, refusal: "1000 figures"},
		{members: `"frames":{},`, refusal: `damaged after byte 46: "[" is missing`},
		{members: `"summary":{"figures":{}}}{`, refusal: "more after its end"},
		{members: `"frames":[{"ticks":"x"}],"version":3,`, refusal: "version 3 is newer"},
	}
	for _, test := range tests {
		_, err := loadWith(t, test.members, test.ofSummary)
		if err == nil || !strings.Contains(err.Error(), test.refusal) {
			t.Errorf("got %v, want %q", err, test.refusal)
		}
	}
}

func TestHitchesAndTheGPUsPartsComeBackWholeAndInOrder(t *testing.T) {
	report := slowShadows()
	report.Hitches = threeHitches().Summary.Worst
	report.Summary.Worst = report.Hitches
	report.Summary.Groups = []timing.HitchGroup{{Name: "update", Count: 2, Lost: ms, Worst: report.Hitches[1]}}

	shuffled := *report
	shuffled.Frames = slices.Concat(report.Frames[100:], report.Frames[:100])
	shuffled.GPUParts = slices.Concat(report.GPUParts[100:], report.GPUParts[:100])
	shuffled.Hitches = slices.Concat(report.Hitches[1:], report.Hitches[:1])
	path, _ := saved(t, &shuffled, "run.json")
	loaded, err := timing.Load(path)
	if err != nil || !reflect.DeepEqual(loaded, report) {
		t.Errorf("%v, or it differs", err)
	}
}

// largest returns a report with all the rows that a recorder keeps, long names, and the deepest stacks.
func largest() *timing.Report {
	const long, many = 12 * time.Second, 1 << 20
	r := timing.NewRecorder(0).Report()
	frame := timing.Frame{
		Index: 100 * many, Start: 1000 * time.Hour, Interval: long, Target: long, Input: long, Update: long,
		Render: long, Swap: long, Wait: long, WakeLate: long, GPU: long, Latency: long, ToScreen: long,
		BlendLag: long, PacingError: -long, AnimationError: -long, Dropped: long, GCTime: long,
		Ticks: many, Missed: many, GCs: many, DrawCalls: many, Discarded: true, Hitch: true, Reported: true,
	}
	span := timing.Span{Frame: frame.Index, Name: strings.Repeat("s", 100), Start: frame.Start, Duration: long, Uses: 9}
	r.Frames = slices.Repeat([]timing.Frame{frame}, timing.MaxRows)
	r.Spans = slices.Repeat([]timing.Span{span}, 4*timing.MaxRows)
	r.SpanUses = r.Spans[:timing.MaxRows]
	r.GPUParts = r.Spans[:timing.MaxRows]

	call := timing.Call{Function: strings.Repeat("f", 150), File: strings.Repeat("p", 250), Line: 1000}
	hitch := timing.Hitch{Place: timing.Place{At: call, Stack: slices.Repeat([]timing.Call{call}, 1024)}}
	r.Hitches = slices.Repeat([]timing.Hitch{hitch}, 1000)
	r.Summary.Worst = r.Hitches[:10]
	r.Summary.Groups = slices.Repeat([]timing.HitchGroup{{Worst: hitch}}, 100)
	return r
}

func BenchmarkLoadTheLargestFile(b *testing.B) {
	path := filepath.Join(b.TempDir(), "run.json")
	err := largest().Save(path)
	for err == nil && b.Loop() {
		_, err = timing.Load(path)
	}
	if err != nil {
		b.Fatal(err)
	}
}
