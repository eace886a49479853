package loop

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32           = windows.NewLazySystemDLL("kernel32.dll")
	performanceCounter = kernel32.NewProc("QueryPerformanceCounter")
	createTimer        = kernel32.NewProc("CreateWaitableTimerExW")
	setTimer           = kernel32.NewProc("SetWaitableTimer")

	frequency = query(kernel32.NewProc("QueryPerformanceFrequency"))
	origin    = query(performanceCounter)

	timers = make(chan windows.Handle, 8) // idle ones, for whichever goroutine sleeps next
)

func query(proc *windows.LazyProc) int64 {
	var value int64
	_, _, _ = syscall.SyscallN(proc.Addr(), uintptr(unsafe.Pointer(&value)))
	return value
}

// systemNow reads the performance counter, since time.Now moves in steps of up to 15.6 ms.
func systemNow() time.Duration {
	count := query(performanceCounter) - origin
	seconds := time.Duration(count / frequency)
	nanoseconds := time.Duration(count % frequency * int64(time.Second) / frequency)
	return seconds*time.Second + nanoseconds
}

// systemSleep sleeps for about d on a high-resolution timer, which Windows has since 10 (1803).
func systemSleep(d time.Duration) {
	timer := takeTimer()
	if timer == 0 {
		time.Sleep(d)
		return
	}
	defer releaseTimer(timer)

	const timerUnit = 100 * time.Nanosecond
	due := -max(int64(d/timerUnit), 1) // negative means relative
	set, _, _ := syscall.SyscallN(setTimer.Addr(), uintptr(timer), uintptr(unsafe.Pointer(&due)), 0, 0, 0, 0)
	if set != 0 {
		_, _ = windows.WaitForSingleObject(timer, windows.INFINITE)
	}
}

// takeTimer returns an idle timer or a new one, or zero if the system has none.
func takeTimer() windows.Handle {
	select {
	case timer := <-timers:
		return timer
	default:
		const highResolution = 0x2
		handle, _, _ := createTimer.Call(0, 0, highResolution, windows.TIMER_ALL_ACCESS)
		return windows.Handle(handle)
	}
}

func releaseTimer(timer windows.Handle) {
	select {
	case timers <- timer:
	default:
		_ = windows.CloseHandle(timer)
	}
}
