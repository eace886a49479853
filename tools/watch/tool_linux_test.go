package watch_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/tools/watch"
)

// TestMain is the takt program, when a test starts this one again.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "watch" {
		go printUsageWhenAsked()
		cli.Exit(watch.Main(os.Args[2:]))
	}
	m.Run()
}

// A tool is takt watch, with the folder of a game and one for temporary files.
type tool struct {
	t           testing.TB
	folder      string
	temporary   string
	environment []string
	through     []string // a command that starts it

	cmd    *exec.Cmd
	exited chan struct{}
	log    string // the file with all that it and the game print
	read   int    // how much of that has been awaited
}

func newTool(t testing.TB) *tool {
	if testing.Short() {
		t.Skip("it builds programs")
	}
	root := t.TempDir()
	w := &tool{
		t:         t,
		folder:    filepath.Join(root, "my game"),
		temporary: filepath.Join(root, "my temp"),
		log:       filepath.Join(root, "log"),
	}
	w.must(os.Mkdir(w.folder, 0o777))
	w.must(os.Mkdir(w.temporary, 0o777))
	w.environment = append(os.Environ(), "TMPDIR="+w.temporary, "GOTMPDIR=")
	return w
}

func (w *tool) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *tool) path(name string) string { return filepath.Join(w.folder, name) }

// save writes a file in one go, as many editors do.
func (w *tool) save(name, text string) {
	w.t.Helper()
	w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o777))
	w.must(os.WriteFile(w.path(name+"~"), []byte(text), 0o777))
	w.must(os.Rename(w.path(name+"~"), w.path(name)))
}

// edit writes over a file in place, as the others do.
func (w *tool) edit(name, from, to string) {
	w.t.Helper()
	text, err := os.ReadFile(w.path(name))
	w.must(err)
	if !bytes.Contains(text, []byte(from)) {
		w.t.Fatalf("%s lacks %q", name, from)
	}
	w.must(os.WriteFile(w.path(name), bytes.Replace(text, []byte(from), []byte(to), 1), 0o666))
}

// start runs the command in a folder within the game's, as a job of its own.
func (w *tool) start(in string, args ...string) {
	w.t.Helper()
	log, err := os.Create(w.log)
	w.must(err)
	defer log.Close()
	self, err := os.Executable()
	w.must(err)

	line := slices.Concat(w.through, []string{self, "watch"}, args)
	cmd := exec.Command(line[0], line[1:]...)
	cmd.Dir = w.path(in)
	cmd.Env = w.environment
	cmd.Stdin = strings.NewReader("typed\n")
	cmd.Stdout = log
	cmd.Stderr = log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	w.must(cmd.Start())

	exited := make(chan struct{})
	w.cmd, w.exited, w.read = cmd, exited, 0
	go func() {
		_ = cmd.Wait()
		close(exited)
	}()
	w.t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		<-exited
		if w.t.Failed() {
			w.t.Logf("it printed:\n%s", w.printed())
		}
	})
}

func (w *tool) printed() string {
	text, _ := os.ReadFile(w.log)
	return string(text)
}

// await waits for a pattern in what is printed after the last match, and returns its last group.
func (w *tool) await(pattern string) string {
	w.t.Helper()
	expression := regexp.MustCompile(pattern)
	var place []int
	desktop.Await(w.t, "it printed "+pattern, func() bool {
		place = expression.FindStringSubmatchIndex(w.printed()[w.read:])
		return place != nil
	})
	rest := w.printed()[w.read:]
	w.read += place[1]
	return rest[place[len(place)-2]:place[len(place)-1]]
}

// staysQuiet fails if a build seems to follow what was just done.
func (w *tool) staysQuiet() {
	w.t.Helper()
	builds := func() int {
		folders, _ := filepath.Glob(filepath.Join(w.temporary, "*", "*-build"))
		return len(folders)
	}
	for range 30 {
		time.Sleep(10 * time.Millisecond)
		if builds() > 1 {
			w.t.Fatal("it builds again")
		}
	}
}

// ends waits for the command to end with that code, and to have left nothing.
func (w *tool) ends(wantCode int) {
	w.t.Helper()
	desktop.Await(w.t, "the command ended", func() bool {
		select {
		case <-w.exited:
			return true
		default:
			return false
		}
	})
	if code := w.cmd.ProcessState.ExitCode(); code != wantCode {
		w.t.Errorf("it ended with %d, want %d", code, wantCode)
	}
	if wantCode == killed {
		desktop.Await(w.t, "all was swept up", func() bool { return len(w.leftOver()) == 0 })
	}
	if left := w.leftOver(); len(left) > 0 {
		w.t.Errorf("it left %q", left)
	}
}

// killed is the exit code of a process that a signal has ended.
const killed = -1

// leftOver returns the temporary files, and the processes that have inherited their folder.
func (w *tool) leftOver() []string {
	left, _ := filepath.Glob(filepath.Join(w.temporary, "*"))
	environments, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, name := range environments {
		if text, _ := os.ReadFile(name); bytes.Contains(text, []byte("TMPDIR="+w.temporary)) {
			line, _ := os.ReadFile(filepath.Join(filepath.Dir(name), "cmdline"))
			left = append(left, string(line))
		}
	}
	return left
}
