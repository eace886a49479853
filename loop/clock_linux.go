package loop

import (
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// rawSleep is the longest sleep made without telling the Go scheduler. Such a sleep keeps its P, so
// it wakes with nothing to win back, but other goroutines cannot use that P meanwhile. A signal
// from the collector cuts it short.
const rawSleep = time.Millisecond

// systemSleep sleeps for at most about d.
func systemSleep(d time.Duration) {
	if d > rawSleep {
		// The kernel may otherwise add 50 µs to every sleep of this thread.
		_, _, _ = unix.RawSyscall(unix.SYS_PRCTL, unix.PR_SET_TIMERSLACK, 1, 0)
		length := unix.NsecToTimespec(int64(d))
		_ = unix.Nanosleep(&length, nil) // the caller sleeps again after a signal
		return
	}
	length := unix.NsecToTimespec(int64(d))
	_, _, _ = unix.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&length)), 0, 0)
}
