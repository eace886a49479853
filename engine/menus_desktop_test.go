package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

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

// awaitRest waits until no tick has run for a while.
func (p *puppet) awaitRest() {
	p.t.Helper()
	desktop.Await(p.t, "the ticks stopped", func() bool {
		before := p.printed()
		time.Sleep(300 * time.Millisecond)
		return p.printed() == before
	})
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

	t.Run("a pad comes with its mapping, and wakes an idle game", func(t *testing.T) {
		p := th.cast(t, "-menu", "-idle")
		p.cmd.Dir = t.TempDir()
		mappings := desktop.PadGUID + ",Brick,y:b2,leftx:a0,+rightx:b0,platform:linux\r\n" +
			desktop.PadGUID + ",Other,a:b2,platform:Windows"
		if err := os.WriteFile(filepath.Join(p.cmd.Dir, "pads.txt"), []byte(mappings), 0o666); err != nil {
			t.Fatal(err)
		}
		pad := p.PlugPad(p.cmd)
		p.Start(p.cmd)
		p.await("pad=")
		p.press("m")
		p.await("pad=Brick")
		p.awaitRest()
		pad.Hold(2)
		p.await("chosen=PadY")
	})

	t.Run("a signal does not ask, and ends a wait", func(t *testing.T) {
		p := th.startMenu(t, "-idle")
		p.awaitRest()
		_ = p.cmd.Process.Signal(syscall.SIGTERM)
		if err := p.cmd.Wait(); err != nil {
			t.Error(err)
		}
	})
}
