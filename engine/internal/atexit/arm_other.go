//go:build !unix || darwin || race

package atexit

// Windows and macOS have no Xlib, and the race detector ends every program through C.
func arm(bool) {}
