// Package mainthread keeps the main goroutine on the main thread, where macOS insists that
// windows live, and lets tests borrow it.
package mainthread

/*
#include <stdint.h>
#ifdef _WIN32
#include <windows.h>
static uintptr_t thread(void) { return GetCurrentThreadId(); }
#else
#include <pthread.h>
static uintptr_t thread(void) { return (uintptr_t)pthread_self(); }
#endif
*/
import "C"

import (
	"runtime"
	"sync/atomic"
)

var (
	mainThread C.uintptr_t
	calls      = make(chan func())
	serving    atomic.Bool
)

func init() {
	runtime.LockOSThread()
	mainThread = C.thread()
}

// Check panics on any goroutine but the main one.
func Check() {
	if C.thread() != mainThread {
		panic("takt: windows and OpenGL may be used only from the main goroutine: " +
			"hand the call over with Loop.Post, or in a test with enginetest.OnMain")
	}
}

// Serve runs work on another goroutine, and the calls of [Do] on this one until it returns.
func Serve(work func()) {
	Check()
	serving.Store(true)
	defer serving.Store(false)
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	for {
		select {
		case call := <-calls:
			call()
		case <-done:
			return
		}
	}
}

// Do runs f on the main thread and waits for it. A panic in f is raised in the caller.
func Do(f func()) {
	if C.thread() == mainThread {
		f()
		return
	}
	if !serving.Load() {
		panic("takt: a test that draws needs func TestMain(m *testing.M) { enginetest.Main(m) }")
	}
	outcome := make(chan any)
	calls <- func() {
		defer func() { outcome <- recover() }()
		f()
	}
	if cause := <-outcome; cause != nil {
		panic(cause)
	}
}
