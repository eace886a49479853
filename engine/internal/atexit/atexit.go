// Package atexit gives a program its last word when a C library ends it. Xlib does that when the
// X server goes away, and no deferred function runs then.
package atexit

import "sync/atomic"

var lastWord atomic.Pointer[func()]

// Set has f called if C code ends the process, on the thread that does so. Nil takes it back.
func Set(f func()) {
	lastWord.Store(&f)
	arm(f != nil)
}
