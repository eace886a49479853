package stall

import (
	"reflect"
	"runtime"
	"testing"

	"github.com/takt-engine/takt/loop/internal/cputime"
	"github.com/takt-engine/takt/loop/timing"
)

// A busy system takes the processor away as a system call returns, which no test can bring about at will.
func TestAStallInReadingAClockIsTheSystemsDoing(t *testing.T) {
	read := runtime.FuncForPC(reflect.ValueOf(cputime.Thread).Pointer())
	file, _ := read.FileLine(read.Entry())
	stack := []timing.Call{{Function: "syscall.Syscall"}, {Function: read.Name(), File: file}}
	if got := activityOf(stack); got != timing.NotRun {
		t.Errorf("it is %q", got)
	}
}
