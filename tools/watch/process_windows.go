package watch

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

// ownGroup keeps Ctrl-C from a process, which killGroup then ends with its children.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
}

func killGroup(pid int) error {
	cmd := exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(pid))
	cmd.SysProcAttr = detached()
	return cmd.Run()
}

// detached keeps a process from all that happens to the console.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS}
}

// askToEnd is for a program that does not listen to the link. Windows has no gentler way.
func askToEnd(p *os.Process) { _ = p.Kill() }

// endOrphan ends a game that is not this process's child.
func endOrphan(pid int) {
	p, err := os.FindProcess(pid)
	if err != nil {
		return
	}
	killer := time.AfterFunc(patience, func() { _ = p.Kill() })
	defer killer.Stop()
	_, _ = p.Wait() // its status is of no use now
}
