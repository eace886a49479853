//go:build unix && !linux

package loop

import (
	"time"

	"golang.org/x/sys/unix"
)

// systemSleep sleeps for at most about d. macOS oversleeps by a share of the time asked for, so
// this asks for three quarters and the caller comes back for the rest.
func systemSleep(d time.Duration) {
	length := unix.NsecToTimeval(int64(max(d*3/4, min(d, 50*time.Microsecond))))
	_, _ = unix.Select(0, nil, nil, nil, &length) // the caller sleeps again after a signal
}
