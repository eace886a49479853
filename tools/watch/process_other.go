//go:build !windows

package watch

import (
	"os"
	"syscall"
	"time"
)

// ownGroup lets killGroup reach a process's children too.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func killGroup(pid int) error { return syscall.Kill(-pid, syscall.SIGKILL) }

// detached keeps a process from all that happens to the terminal.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// askToEnd is for a program that does not listen to the link.
func askToEnd(p *os.Process) { _ = p.Signal(syscall.SIGTERM) }

// endOrphan ends a game that is not this process's child, and so cannot be waited for.
func endOrphan(pid int) {
	p, _ := os.FindProcess(pid) // which never fails here
	askToEnd(p)
	for start := time.Now(); time.Since(start) < patience && p.Signal(syscall.Signal(0)) == nil; {
		time.Sleep(pollEvery)
	}
	_ = p.Kill() // it has usually gone
}
