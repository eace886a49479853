package engine_test

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/takt-engine/takt/rigs/desktop"
)

// The colours that tests look for on the screen.
const (
	squareColor = 0x20c040
	bannerColor = 0x8c1d24
	accentColor = 0x4fb0f0
)

var wholeScreen = image.Rect(0, 0, 1920, 1280)

// A theatre is a desktop with a window manager, on which testdata/puppet is run.
type theatre struct {
	*desktop.Desktop
	program string
}

func openTheatre(t *testing.T) theatre {
	t.Helper()
	d := desktop.New(t)
	d.Manage()
	program := filepath.Join(t.TempDir(), "puppet")
	desktop.Output(t, exec.Command("go", "build", "-o", program, "./testdata/puppet"))
	return theatre{Desktop: d, program: program}
}

// A puppet is one run of it.
type puppet struct {
	theatre
	t   *testing.T
	cmd *exec.Cmd
	log string
}

// cast returns a run that has not started yet.
func (th theatre) cast(t *testing.T, flags ...string) *puppet {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	p := &puppet{theatre: th, t: t, cmd: th.Command(th.program, flags...), log: log.Name()}
	p.cmd.Stdout = log
	p.cmd.Stderr = log
	t.Cleanup(func() {
		if p.cmd.Process != nil {
			_ = p.cmd.Process.Kill()
			_ = p.cmd.Wait()
		}
		log.Close()
		if text := p.printed(); t.Failed() {
			t.Logf("%v ended with:\n%s", flags, text[max(len(text)-1500, 0):])
		}
	})
	return p
}

func (p *puppet) printed() string {
	text, _ := os.ReadFile(p.log)
	return string(text)
}

// await waits until the latest line has all of the words, and returns its ticks and x.
func (p *puppet) await(words ...string) (ticks, x int) {
	p.t.Helper()
	desktop.Await(p.t, fmt.Sprint("the game said ", words), func() bool {
		lines := strings.Split(p.printed(), "\n")
		last := lines[max(len(lines)-2, 0)]
		_, err := fmt.Sscanf(last, "ticks=%d x=%d", &ticks, &x)
		for _, word := range words {
			if !strings.Contains(last, word+" ") {
				return false
			}
		}
		return err == nil
	})
	return ticks, x
}

func (p *puppet) window() string {
	return strings.TrimSpace(p.Do("xdotool search --sync --onlyvisible --name Puppet"))
}

func (p *puppet) press(keys string) {
	p.Do("xdotool windowfocus --sync " + p.window() + " key " + keys)
}

// find returns the part of the screen that has a colour.
func (p *puppet) find(color int) image.Rectangle { return desktop.Find(p.Screen(wholeScreen), color) }

func (p *puppet) shows(color int) bool { return !p.find(color).Empty() }

func (p *puppet) awaitColor(color int, shown bool) {
	p.t.Helper()
	desktop.Await(p.t, fmt.Sprintf("%06x was shown: %t", color, shown), func() bool { return p.shows(color) == shown })
}
