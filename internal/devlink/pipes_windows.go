package devlink

import (
	"os"
	"os/exec"
	"syscall"
)

// handOn has a command inherit a pipe, and returns the number that it will have there.
func handOn(cmd *exec.Cmd, pipe *os.File) uintptr {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	handle := syscall.Handle(pipe.Fd()) // os.Pipe makes both ends inheritable, but only those listed are inherited
	cmd.SysProcAttr.AdditionalInheritedHandles = append(cmd.SysProcAttr.AdditionalInheritedHandles, handle)
	return uintptr(handle)
}

func keepFromChildren(pipe uintptr) { syscall.CloseOnExec(syscall.Handle(pipe)) }
