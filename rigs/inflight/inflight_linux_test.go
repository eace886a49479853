package inflight

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/takt-engine/takt/rigs/desktop"
)

func TestNoBufferIsWrittenWhileItIsInFlight(t *testing.T) {
	desktop.Need(t, "Xvfb", "gcc")
	watcher := filepath.Join(t.TempDir(), "watch.so")
	stress := filepath.Join(t.TempDir(), "stress")
	desktop.Output(t, exec.Command("gcc", "-shared", "-fPIC", "-o", watcher, "testdata/watch.c", "-ldl"))
	desktop.Output(t, exec.Command("go", "build", "-o", stress, "../stress"))
	display := desktop.New(t)

	tests := []struct {
		load    string
		lag     int // in frames
		patched bool
	}{
		{load: "sprites", lag: 0, patched: true},
		{load: "sprites", lag: 1},
		{load: "cubes", lag: 2},
		{load: "drifting", lag: 1},
		{load: "churn", lag: 0, patched: true},
		{load: "churn", lag: 1, patched: true},
		{load: "churn", lag: 9},
	}
	for _, test := range tests {
		const flags = " -count 50000 -frames 30 -loop simple -vsync=false"
		run := display.Command(stress, strings.Fields("-scene "+test.load+flags)...)
		run.Env = append(run.Env, "LD_PRELOAD="+watcher, "GALLIUM_NOOP=1", "LAG="+strconv.Itoa(test.lag))
		out := desktop.Output(t, run)
		var unsafe, patches int
		if _, err := fmt.Sscanf(out, "%d unsafe, %d patches", &unsafe, &patches); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		if unsafe > 0 || patches > 0 != test.patched {
			t.Errorf("%s, %d frames behind: %d unsafe writes and %d patches", test.load, test.lag, unsafe, patches)
		}
	}
}
