//go:build !windows

package devlink

import (
	"os"
	"os/exec"
	"syscall"
)

// handOn has a command inherit a pipe, and returns the number that it will have there.
func handOn(cmd *exec.Cmd, pipe *os.File) uintptr {
	const standardError = 2
	cmd.ExtraFiles = append(cmd.ExtraFiles, pipe)
	return uintptr(standardError + len(cmd.ExtraFiles))
}

func keepFromChildren(pipe uintptr) { syscall.CloseOnExec(int(pipe)) }
