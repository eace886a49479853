package main

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

func load(t *testing.T, path string) *timing.Report {
	t.Helper()
	report, err := timing.Load(path) // as takt report does
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestItDrawsAndSavesItsTiming(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.json")
	var screen strings.Builder
	lastTenTicks := &ball{terminal: &screen, played: length - 200*time.Millisecond}
	if err := run(t.Context(), lastTenTicks, path); err != nil {
		t.Fatal(err)
	}

	report := load(t, path)
	drawn := strings.Count(screen.String(), "o")
	if drawn == 0 || len(report.Frames) != drawn {
		t.Errorf("%d frames were drawn, and %d saved", drawn, len(report.Frames))
	}
	if report.Title != "Ball" || report.Ending.How != timing.Finished || lastTenTicks.x != 1 {
		t.Errorf("the run of %q %v, with the ball at %v", report.Title, report.Ending, lastTenTicks.x)
	}
}

func TestARunThatFailsSaysSoInItsFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.json")
	reader, terminal := io.Pipe()
	reader.Close()
	if err := run(t.Context(), &ball{terminal: terminal}, path); !errors.Is(err, io.ErrClosedPipe) {
		t.Fatalf("it returned %v", err)
	}
	if ending := load(t, path).Ending; ending.How != timing.Failed {
		t.Errorf("the run %v", ending)
	}
}

func TestItBuildsWithoutCgo(t *testing.T) {
	build := exec.Command("go", "build", "-o", t.TempDir(), ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}
