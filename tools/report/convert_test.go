package report_test

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/tools/report"
)

func TestAConvertedRunIsWhatTheGameWouldHaveWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	place := busy
	place.At.File = "/src/caf\xe9.go" // not UTF-8, which JSON cannot hold
	place.Stack = []timing.Call{place.At}
	r := hitching(3, place)
	r.Title = "Caf\xe9"
	r.Spans = []timing.Span{{Frame: 3, Name: "\xff", Duration: ms}}
	r.Summary.Figures["span:\xff"] = timing.Stats{Count: 1}
	if err := errors.Join(r.Save("run.json"), r.Save("own.csv"), r.Save("own.trace.json")); err != nil {
		t.Fatal(err)
	}

	for range 2 { // the second time replaces them
		if err := report.Main(strings.Fields("run.json -csv A.CSV -trace a.trace.json"), io.Discard); err != nil {
			t.Fatal(err)
		}
	}
	if readText(t, "A.CSV") != readText(t, "own.csv") {
		t.Error("the tables differ")
	}
	if readText(t, "a.trace.json") != readText(t, "own.trace.json") {
		t.Error("the traces differ")
	}
}

func TestAConversionThatCannotWorkWritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	r := hitching(1, busy)
	err := errors.Join(
		r.Save("run.json"),
		r.Save("old.trace.json"),
		timing.NewRecorder(0).Report().Save("empty.json"),
		os.WriteFile("scores.csv", []byte("name,score\n"), 0o666),
		os.WriteFile("index.html", []byte("<p>mine"), 0o666),
	)
	if err != nil {
		t.Fatal(err)
	}

	for line, want := range map[string]string{
		"-csv run.json":                                "give the timing file too, as in -csv run.csv run.json",
		"-csv a.csv run.json empty.json":               "converts one timing file",
		"-trace ./run.json run.json":                   "would overwrite the timing file",
		"-trace a.json run.json":                       "end a.json in .trace.json",
		"-csv a.trace.json run.json":                   "end a.trace.json in .csv",
		"-csv a.csv -csv b.csv run.json":               "takes one file",
		"-trace a.trace.json -csv scores.csv run.json": "scores.csv: it is not a Takt timing table",
		"-csv a.csv -html index.html run.json":         "not a page from takt report",
		"-csv missing/a.csv run.json":                  "cannot write missing/a.csv",
		"-csv a.csv empty.json":                        "empty.json has no frames",
		"-csv a.csv old.trace.json":                    "not a Takt timing file",
	} {
		if err := report.Main(strings.Fields(line), io.Discard); !says(err, want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
	left, _ := os.ReadDir(".")
	if len(left) != 5 || readText(t, "scores.csv") != "name,score\n" {
		t.Errorf("the folder holds %v", left)
	}
}
