package main

import (
	"bytes"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/scene"
)

var built struct {
	sync.Once
	folder string
}

func TestMain(m *testing.M) {
	m.Run()
	os.RemoveAll(built.folder)
}

// takt returns the program, built as a user builds it. The first call's flags hold for all.
func takt(t *testing.T, flags ...string) string {
	t.Helper()
	if testing.Short() || runtime.GOOS != "linux" {
		t.Skip("it runs the program on a virtual display")
	}
	built.Do(func() {
		built.folder, _ = os.MkdirTemp("", "takt")
		args := slices.Concat([]string{"build", "-o", built.folder}, flags, []string{"."})
		desktop.Output(t, exec.Command("go", args...))
	})
	return filepath.Join(built.folder, "takt")
}

// A shell runs takt in a folder and on a display of its own.
type shell struct {
	*desktop.Desktop
	t               *testing.T
	program, folder string
}

func newShell(t *testing.T) *shell {
	program := takt(t)
	return &shell{Desktop: desktop.New(t), t: t, program: program, folder: t.TempDir()}
}

// command takes a command line of plain words. As in a shell, it may start with NAME=value.
func (s *shell) command(line string) *exec.Cmd {
	command := s.Command(s.program)
	command.Dir = s.folder

	words := strings.Fields(line)
	for len(words) > 0 && strings.Contains(words[0], "=") && !strings.HasPrefix(words[0], "-") {
		command.Env = append(command.Env, words[0])
		words = words[1:]
	}
	command.Args = append(command.Args, words...)
	return command
}

func (s *shell) run(line string) string {
	s.t.Helper()
	return desktop.Output(s.t, s.command(line))
}

// refuses checks that a command ends with that exit code, and prints one line that has the cause in it.
func (s *shell) refuses(line string, wantCode int, cause string) {
	s.t.Helper()
	command := s.command(line)
	out, _ := command.CombinedOutput()
	code := command.ProcessState.ExitCode()
	oneLine := bytes.Count(out, []byte("\n")) == 1
	if code != wantCode || !bytes.Contains(out, []byte(cause)) || !oneLine {
		s.t.Errorf("%s: exit %d with %q, want %d with %q", line, code, out, wantCode, cause)
	}
}

func (s *shell) path(name string) string { return filepath.Join(s.folder, name) }

// save writes a file in one go, as an editor does.
func (s *shell) save(name, text string) {
	s.t.Helper()
	if err := os.WriteFile(s.path(".new"), []byte(text), 0o666); err != nil {
		s.t.Fatal(err)
	}
	if err := os.Rename(s.path(".new"), s.path(name)); err != nil {
		s.t.Fatal(err)
	}
}

// copyIn saves a file of the repository under that name.
func (s *shell) copyIn(from, name string) {
	s.t.Helper()
	data, err := os.ReadFile(from)
	if err != nil {
		s.t.Fatal(err)
	}
	s.save(name, string(data))
}

// runIn runs a line of sh, which must succeed, in another folder.
func (s *shell) runIn(folder, line string) string {
	s.t.Helper()
	command := s.Command("sh", "-c", line)
	command.Dir = folder
	return desktop.Output(s.t, command)
}

func (s *shell) picture(name string) *image.NRGBA {
	s.t.Helper()
	loaded, err := scene.LoadImage(files.Split(s.path(name)))
	if err != nil {
		s.t.Fatal(err)
	}
	return loaded.Pixels()
}

// timing loads a.json.
func (s *shell) timing() *timing.Report {
	s.t.Helper()
	report, err := timing.Load(s.path("a.json"))
	if err != nil {
		s.t.Fatal(err)
	}
	return report
}

func (s *shell) awaitColor(area image.Rectangle, hex int) {
	s.t.Helper()
	desktop.Await(s.t, "the colour filled "+area.String(), func() bool {
		return desktop.Find(s.Screen(area), hex).Size() == area.Size()
	})
}
