package cputime

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Step is about the least time that the system tells apart.
const Step = time.Second / 64

var getThreadTimes = windows.NewLazySystemDLL("kernel32.dll").NewProc("GetThreadTimes")

// Process returns the time of all threads.
func Process() time.Duration {
	var created, exited, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user)
	return length(kernel) + length(user)
}

// Thread returns the time of the calling thread.
func Thread() time.Duration {
	var created, exited, kernel, user windows.Filetime
	_, _, _ = syscall.SyscallN(getThreadTimes.Addr(), uintptr(windows.CurrentThread()),
		uintptr(unsafe.Pointer(&created)), uintptr(unsafe.Pointer(&exited)),
		uintptr(unsafe.Pointer(&kernel)), uintptr(unsafe.Pointer(&user)))
	return length(kernel) + length(user)
}

func length(t windows.Filetime) time.Duration {
	const unit = 100 * time.Nanosecond
	return time.Duration(int64(t.HighDateTime)<<32|int64(t.LowDateTime)) * unit
}
