package watch

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"
)

// sweepVariable makes the command the sweeper of the folder that it names.
const sweepVariable = "TAKT_WATCH_SWEEP"

// The processes that the sweeper is told of.
const (
	buildRole = "build"
	gameRole  = "game"
)

// A workshop is the temporary folder that holds the builds and the recordings. It comes with a sweeper: a second
// process, which waits for the tool to end. So even a tool that is killed leaves no file and no process.
type workshop struct {
	folder  string
	paths   int
	sweeper *exec.Cmd
	notes   io.WriteCloser
}

// openWorkshop makes the folder in parent, or in the system's place for that if parent is empty.
func openWorkshop(parent string) (*workshop, error) {
	folder, err := os.MkdirTemp(parent, "takt-watch-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a folder to build in: %w", err)
	}
	w := &workshop{}
	w.folder, err = filepath.Abs(folder)
	if err == nil {
		err = w.startSweeper()
	}
	if err != nil {
		_ = os.Remove(folder) // the first error is the one to tell
		return nil, err
	}
	return w, nil
}

func (w *workshop) startSweeper() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	w.sweeper = exec.Command(self, "watch")
	w.sweeper.Env = append(os.Environ(), sweepVariable+"="+w.folder)
	w.sweeper.SysProcAttr = detached()
	w.notes, err = w.sweeper.StdinPipe()
	if err != nil {
		return err
	}
	return w.sweeper.Start()
}

// newPath returns one that is not in use.
func (w *workshop) newPath(name string) string {
	w.paths++
	return filepath.Join(w.folder, fmt.Sprintf("%d-%s", w.paths, name))
}

// note tells the sweeper which process has a role now, or with 0 that none has. Any goroutine may call it.
func (w *workshop) note(role string, pid int) { fmt.Fprintln(w.notes, role, pid) }

func (w *workshop) close() {
	if err := remove(w.folder); err != nil {
		say("%v", err)
	}
	w.notes.Close()
	_ = w.sweeper.Wait() // it has nothing left to do
}

// sweep reads the tool's notes until the tool has ended, and then removes what it has left.
func sweep(folder string, notes io.Reader) error {
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	pids := map[string]int{}
	for lines := bufio.NewScanner(notes); lines.Scan(); {
		var role string
		var pid int
		if _, err := fmt.Sscan(lines.Text(), &role, &pid); err == nil {
			pids[role] = pid
		}
	}

	if pid := pids[buildRole]; pid > 0 {
		_ = killGroup(pid) // it may have ended by itself
	}
	if pid := pids[gameRole]; pid > 0 {
		endOrphan(pid)
	}
	return remove(folder)
}

// remove tries for a while: a process that was just killed may still write a file, or on Windows hold one.
func remove(folder string) error {
	err := os.RemoveAll(folder)
	for start := time.Now(); err != nil && time.Since(start) < patience; time.Sleep(pollEvery) {
		err = os.RemoveAll(folder)
	}
	return err
}
