package loop

import (
	"runtime"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	shortSleep = time.Millisecond
	// The runtime preempts a goroutine after 10 ms, which might be just before a deadline. Yielding
	// sooner, while there is time to spare, means that it never has to.
	yieldEvery = 6 * time.Millisecond
)

var lastYield atomic.Int64

// systemSleep sleeps for at most about d.
//
// It sleeps without telling the Go scheduler, which would otherwise take the thread's P away and
// spend more CPU time on handing it back than an empty frame takes. Other goroutines run on the
// other Ps meanwhile, and the collector's signal cuts the sleep short. With one P, it does tell.
func systemSleep(d time.Duration) {
	if d > shortSleep {
		// The kernel may otherwise add 50 µs to every sleep of this thread.
		_, _, _ = unix.RawSyscall(unix.SYS_PRCTL, unix.PR_SET_TIMERSLACK, 1, 0)
		if runtime.GOMAXPROCS(0) == 1 {
			length := unix.NsecToTimespec(int64(d))
			_ = unix.Nanosleep(&length, nil) // the caller sleeps again after a signal
			return
		}
		if now := systemNow(); now-time.Duration(lastYield.Load()) > yieldEvery {
			lastYield.Store(int64(now))
			runtime.Gosched()
			return
		}
		if d > yieldEvery+2*shortSleep {
			d = yieldEvery
		}
	}
	length := unix.NsecToTimespec(int64(d))
	_, _, _ = unix.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&length)), 0, 0)
}
