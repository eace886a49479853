package engine_test

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/takt-engine/takt/rigs/desktop"
)

func (th theatre) startMenu(t *testing.T, flags ...string) *puppet {
	t.Helper()
	p := th.cast(t, append(flags, "-menu")...)
	p.Start(p.cmd)
	desktop.Await(t, "a tick had moved the keys", func() bool {
		ticks, _ := p.await()
		return ticks > 0
	})
	return p
}

func TestAMenuOnTheDesktop(t *testing.T) {
	desktop.Need(t, "xclip")
	th := openTheatre(t)
	path := filepath.Join(t.TempDir(), "menu.rec")
	all := []string{"asked=2", "repeats=true", "pasted=été", "dropped=/a.png,/b.png"}

	t.Run("played", func(t *testing.T) {
		p := th.startMenu(t, "-record", path)
		copier := p.Command("xclip", "-quiet", "-selection", "clipboard")
		copier.Stdin = strings.NewReader("été")
		p.Start(copier)
		desktop.Await(t, "the text was copied", func() bool {
			return p.Command("xclip", "-out", "-selection", "clipboard").Run() == nil
		})
		p.press("F3 F11 v")
		p.await("pasted=été", "overlay=false", "fullscreen=false")
		if copied := p.Do("xclip -out -selection clipboard"); copied != "ÉTÉ" {
			t.Errorf("the game has copied %q", copied)
		}

		p.Drop("Puppet", "/a.png", "/b.png")
		p.Do("xdotool keydown n")
		p.await("repeats=true")
		p.Do("xdotool keyup n")
		p.press("alt+F4")
		p.await("asked=1")
		p.press("p")
		p.await("paused=true")
		p.press("alt+F4")
		p.await(all...)
		p.press("p f")
		p.await("paused=false", "fullscreen=true")
		p.press("y")
		if err := p.cmd.Wait(); err != nil {
			t.Error(err)
		}
	})

	t.Run("replayed", func(t *testing.T) {
		p := th.startMenu(t, "-replay", path)
		if err := p.cmd.Wait(); err != nil {
			t.Error(err)
		}
		p.await(all...)
	})

	t.Run("a replay's viewer has the usual keys, and is not asked", func(t *testing.T) {
		p := th.startMenu(t, "-replay", path, "-speed", "0.02")
		p.press("F3")
		p.await("overlay=true")
		p.press("alt+F4")
		_ = p.cmd.Wait() // a replay that is not complete fails
		if !strings.Contains(p.printed(), "its window was closed") {
			t.Error("it did not end by its window")
		}
	})

	t.Run("a signal does not ask", func(t *testing.T) {
		p := th.startMenu(t)
		_ = p.cmd.Process.Signal(syscall.SIGTERM)
		if err := p.cmd.Wait(); err != nil {
			t.Error(err)
		}
	})
}
