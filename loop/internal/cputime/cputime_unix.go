//go:build unix

package cputime

import (
	"time"

	"golang.org/x/sys/unix"
)

// Step is about the least time that the system tells apart.
const Step = time.Microsecond

// Process returns the time of all threads.
func Process() time.Duration { return read(unix.CLOCK_PROCESS_CPUTIME_ID) }

// Thread returns the time of the calling thread.
func Thread() time.Duration { return read(unix.CLOCK_THREAD_CPUTIME_ID) }

func read(clock int32) time.Duration {
	var used unix.Timespec
	_ = unix.ClockGettime(clock, &used)
	return time.Duration(used.Nano())
}
