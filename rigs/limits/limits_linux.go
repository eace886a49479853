// Package limits runs a part of a test under a cap on memory.
package limits

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/takt-engine/takt/internal/files/memory"
	"github.com/takt-engine/takt/rigs/allocs"
)

const childMark = "TAKT_TEST_UNDER_CAP"

// Under calls load with that many MiB left under a ulimit, and judge with what it returns. That happens in a
// process of its own, which runs the test again up to here: its heap is new, and to run out fails just this test.
// So a test calls it once, and does its work in setUp, which returns load.
func Under(t *testing.T, mebibytes uint64, setUp func() (load func() error), judge func(error)) {
	t.Helper()
	if allocs.HasRaceDetector() {
		t.Skip("the race detector's own memory counts against the cap")
	}
	if os.Getenv(childMark) == "" {
		runAgain(t)
		return
	}
	load := setUp()
	if err := leave(mebibytes << 20); err != nil {
		t.Fatal(err)
	}
	judge(load())
}

// Refuses is [Under] for a load that must be refused for want of memory, in one line that names the file.
func Refuses(t *testing.T, mebibytes uint64, name string, setUp func() (load func() error)) {
	t.Helper()
	Under(t, mebibytes, setUp, func(err error) {
		_, isShort := errors.AsType[memory.Shortage](err)
		if !isShort || !strings.Contains(err.Error(), name) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %.300v, want a shortage of memory for %s", err, name)
		}
	})
}

// Loads is [Under] for a load that must succeed.
func Loads(t *testing.T, mebibytes uint64, setUp func() (load func() error)) {
	t.Helper()
	Under(t, mebibytes, setUp, func(err error) {
		if err != nil {
			t.Errorf("%.300v", err)
		}
	})
}

func runAgain(t *testing.T) {
	t.Helper()
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run", pattern)
	child.Env = append(os.Environ(), childMark+"=1")
	output, err := child.CombinedOutput()
	if err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()) {
		t.Errorf("under the cap: %v\n%.1000s", err, output)
	}
}

// leave sets the cap that far above what is in use.
func leave(room uint64) error {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return err
	}
	_, used, _ := strings.Cut(string(status), "VmData:")
	var kibibytes uint64
	if _, err := fmt.Sscan(used, &kibibytes); err != nil {
		return err
	}
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_DATA, &limit); err != nil {
		return err
	}
	limit.Cur = min(kibibytes<<10+room, limit.Cur)
	return syscall.Setrlimit(syscall.RLIMIT_DATA, &limit)
}
