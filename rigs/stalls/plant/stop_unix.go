//go:build unix

package plant

import (
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

// Stopped returns the kind in which the whole process is stopped from outside, and a function that ends the
// shell that does it.
func Stopped() (kind Kind, end func(), err error) {
	const script = `while read seconds; do kill -STOP $0; sleep $seconds; kill -CONT $0; echo; done`
	shell := exec.Command("sh", "-c", script, fmt.Sprint(os.Getpid()))
	ask, err := shell.StdinPipe()
	if err != nil {
		return Kind{}, nil, err
	}
	done, err := shell.StdoutPipe()
	if err != nil {
		return Kind{}, nil, err
	}
	stall := func(length time.Duration) timing.Call {
		fmt.Fprintln(ask, length.Seconds())
		_, _ = done.Read(make([]byte, 1))
		return timing.Call{}
	}
	end = func() {
		_ = ask.Close()
		_ = shell.Wait()
	}
	return Kind{Name: "stopped", Activity: timing.NotRun, Stall: stall}, end, shell.Start()
}
