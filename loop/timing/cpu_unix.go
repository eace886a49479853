//go:build unix

package timing

import (
	"time"

	"golang.org/x/sys/unix"
)

// processCPU returns the CPU time that all threads have used, or zero if the system won't tell.
func processCPU() time.Duration {
	var usage unix.Rusage
	_ = unix.Getrusage(unix.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
