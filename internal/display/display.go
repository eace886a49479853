// Package display starts a virtual X display for tests on machines that have no screen.
package display

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

// Missing reports whether a window would have nowhere to open.
func Missing() bool {
	return runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == ""
}

// script ends the server when its input closes, so not even a crashed test leaves one behind.
const script = `
Xvfb -displayfd 1 -screen 0 1920x1280x24 -nolisten tcp -noreset "$@" &
exec >&-
read -r _
kill $!
wait`

// Start runs Xvfb, with any more arguments, and returns its name for DISPLAY and a function that stops it.
func Start(args ...string) (name string, stop func(), err error) {
	server := exec.Command("sh", append([]string{"-c", script, "sh"}, args...)...)
	in, err := server.StdinPipe()
	if err != nil {
		return "", nil, err
	}
	out, err := server.StdoutPipe()
	if err != nil {
		return "", nil, err
	}
	if err := server.Start(); err != nil {
		return "", nil, err
	}
	stop = func() {
		_ = in.Close()
		_ = server.Wait()
	}

	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		stop()
		return "", nil, fmt.Errorf("there is no display, and Xvfb did not start: install it (Debian: xvfb): %w", err)
	}
	return ":" + strings.TrimSpace(number), stop, nil
}
