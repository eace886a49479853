package limits_test

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/takt-engine/takt/rigs/allocs"
)

const childMark = "TAKT_TEST_UNDER_CAP"

// alone runs the test again in a process of its own, and calls do there. So the heap is new, the cap need not be
// lifted, and to run out fails just this test.
func alone(t *testing.T, do func()) {
	t.Helper()
	if allocs.HasRaceDetector() {
		t.Skip("the race detector's own memory counts against the cap")
	}
	if os.Getenv(childMark) != "" {
		do()
		return
	}
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run", pattern)
	child.Env = append(os.Environ(), childMark+"=1")
	output, err := child.CombinedOutput()
	if err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()) {
		t.Errorf("under the cap: %v\n%.1000s", err, output)
	}
}

// leave sets a ulimit that far above what is in use.
func leave(t *testing.T, mebibytes uint64) {
	t.Helper()
	status, err := os.ReadFile("/proc/self/status")
	check(t, err)
	_, used, _ := strings.Cut(string(status), "VmData:")
	var kibibytes uint64
	_, err = fmt.Sscan(used, &kibibytes)
	check(t, err)

	var limit syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_DATA, &limit))
	limit.Cur = min(kibibytes<<10+mebibytes<<20, limit.Cur)
	check(t, syscall.Setrlimit(syscall.RLIMIT_DATA, &limit))
}
