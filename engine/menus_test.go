package engine_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/window"
)

// A witness is a game that notes all that a menu would act on.
type witness struct {
	seen   []string
	pastes bool // in every tick
}

func (w *witness) game() engine.Game {
	return engine.Game{AskBeforeClose: true, Update: w.update}
}

func (w *witness) update(t *engine.Tick) error {
	note := func(what string) { w.seen = append(w.seen, fmt.Sprint(t.Count, " ", what)) }
	if t.Input.Repeated(input.PadDown) {
		note("down")
	}
	if b, ok := t.Input.JustPressed(); ok {
		note(b.String())
	}
	for _, path := range t.Input.Dropped() {
		note(path)
	}
	if t.Input.Pressed(input.WindowClose) {
		note("close")
	}
	if w.pastes || t.Input.Pressed(input.KeyV, input.KeyX) {
		note("pasted " + t.Clipboard())
	}
	if t.Input.Pressed(input.KeyX) {
		t.SetClipboard("mine")
		note("then " + t.Clipboard())
	}
	return nil
}

// record plays a script, and returns the recording.
func (w *witness) record(t *testing.T, script func(*enginetest.Player)) (path string) {
	t.Helper()
	game := w.game()
	game.Config.Record = filepath.Join(t.TempDir(), "menu.rec")
	t.Run("record", func(t *testing.T) { script(enginetest.Start(t, game)) })
	return game.Config.Record
}

func TestAReplaySeesAllThatAMenuSaw(t *testing.T) {
	var live witness
	path := live.record(t, func(play *enginetest.Player) {
		play.Press(input.PadDown.OnPad(1))
		play.Run(30)
		play.Release(input.PadDown.OnPad(1))
		play.Drop("/Été.png", "/b")
		play.CloseWindow()
		play.SetClipboard("a secret")
		play.Run(1)
		play.SetClipboard("one\r\ntwo\xff")
		play.Tap(input.KeyV)
		play.Tap(input.KeyX)
		if got := play.Clipboard(); got != "mine" {
			t.Errorf("the game has copied %q", got)
		}
		play.SetClipboard("")
		play.Tap(input.KeyV)
	})
	want := []string{
		"0 down", "0 PadDown", "24 down", "28 down", "30 /Été.png", "30 /b", "30 close",
		"31 V", "31 pasted one\ntwo\uFFFD", "32 X", "32 pasted one\ntwo\uFFFD", "32 then mine", "33 V", "33 pasted ",
	}
	if !slices.Equal(live.seen, want) {
		t.Errorf("the game saw %q", live.seen)
	}
	data, _ := os.ReadFile(path)
	if strings.Contains(string(data), "secret") || strings.Count(string(data), "two") != 1 {
		t.Errorf("the recording should hold what was pasted, once, and no more: %q", data)
	}

	// The second round plays what the first has recorded again.
	for range 2 {
		var replayed witness
		game := replayed.game()
		game.Config.Record = filepath.Join(t.TempDir(), "again.rec")
		play := enginetest.Replay(t, game, path)
		play.SetClipboard("the viewer's")
		play.Finish()
		if !slices.Equal(replayed.seen, want) || play.Clipboard() != "the viewer's" {
			t.Errorf("the replay saw %q, and left %q", replayed.seen, play.Clipboard())
		}
		path = game.Config.Record
	}
}

func TestAChangedGameGetsWhatWasLastPasted(t *testing.T) {
	var live witness
	path := live.record(t, func(play *enginetest.Player) {
		play.Run(1)
		play.SetClipboard("old")
		play.Tap(input.KeyV)
		play.Run(1)
	})

	var late string
	pastesLate := engine.Game{Update: func(t *engine.Tick) error {
		if t.Count == 2 {
			late = t.Clipboard()
		}
		return nil
	}}
	enginetest.Replay(t, pastesLate, path).Finish()
	if late != "old" {
		t.Errorf("it pasted %q", late)
	}

	eager := witness{pastes: true}
	play := enginetest.Replay(t, eager.game(), path)
	play.SetClipboard("new")
	play.Run(3)
	play.TakeOver()
	play.Run(1)
	want := []string{"0 pasted ", "1 V", "1 pasted old", "2 pasted old", "3 pasted new"}
	if !slices.Equal(eager.seen, want) {
		t.Errorf("it saw %q", eager.seen)
	}
}

func TestAClipboardPastTheLimitIsEmpty(t *testing.T) {
	length := 0
	play := enginetest.Start(t, engine.Game{Frame: func(t *engine.Tick) error {
		length = len(t.Clipboard())
		return nil
	}})
	for given, want := range map[int]int{1 << 20: 1 << 20, 1<<20 + 1: 0} {
		play.SetClipboard(strings.Repeat("a", given))
		play.Run(1)
		if length != want {
			t.Errorf("of %d bytes it pasted %d", given, length)
		}
	}
}

func TestAMenuInFrameRepeatsDuringAPause(t *testing.T) {
	steps := 0
	play := enginetest.Start(t, engine.Game{Frame: func(t *engine.Tick) error {
		t.Loop.SetPaused(true)
		if t.Input.Repeated(input.KeyDown) {
			steps++
		}
		return nil
	}})
	play.Press(input.KeyDown)
	play.Run(35)
	if steps != 4 {
		t.Errorf("it stepped %d times", steps)
	}
}

func TestClosingEndsAGameThatDoesNotAsk(t *testing.T) {
	play := enginetest.Start(t, engine.Game{})
	play.CloseWindow()
	play.Run(1)
	if !play.Done() {
		t.Error("it runs on")
	}
}

func TestAPausedGameHearsOnceOfClosing(t *testing.T) {
	var w witness
	play := enginetest.Start(t, w.game())
	play.Run(2)
	play.Loop().SetPaused(true)
	play.Run(2)
	play.CloseWindow()
	play.Run(5)
	if !slices.Equal(w.seen, []string{"2 close"}) || !play.Loop().Paused() || play.Done() {
		t.Errorf("it saw %q; paused: %t; done: %t", w.seen, play.Loop().Paused(), play.Done())
	}
	play.Loop().SetPaused(false)
	play.Run(5)
	if len(w.seen) != 1 {
		t.Errorf("after the pause it saw %q", w.seen)
	}
}

func TestShortcutsCanBeMovedAndTurnedOff(t *testing.T) {
	var shown string
	play := enginetest.Start(t, engine.Game{Update: func(t *engine.Tick) error {
		if t.Input.Pressed(input.KeyM) {
			t.SetShortcuts(engine.Shortcuts{Overlay: input.Action{input.PadBack}})
		}
		if t.Input.Pressed(input.KeyO) {
			t.SetOverlay(true)
		}
		shown = fmt.Sprint(t.Overlay(), t.Window.Fullscreen(), t.Shortcuts())
		return nil
	}})
	for _, step := range []struct {
		press input.Button
		want  string
	}{
		{press: input.KeyF3, want: "true false {[F3] [F11]}"},
		{press: input.KeyF11, want: "true true {[F3] [F11]}"},
		{press: input.KeyM, want: "true true {[PadBack] []}"},
		{press: input.KeyF3, want: "true true {[PadBack] []}"},
		{press: input.KeyF11, want: "true true {[PadBack] []}"},
		{press: input.PadBack.OnPad(1), want: "false true {[PadBack] []}"},
		{press: input.KeyO, want: "true true {[PadBack] []}"},
	} {
		play.Tap(step.press)
		if shown != step.want {
			t.Errorf("after %v: %s, want %s", step.press, shown, step.want)
		}
	}
}

func TestASettingsScreenNeedsNoWindow(t *testing.T) {
	var w engine.Window
	enginetest.Start(t, engine.Game{Start: func(t *engine.Tick) error {
		w = t.Window
		return nil
	}})
	icon := grey(1)
	w.SetCursor(window.HandCursor)
	if err := w.SetIcon(icon); err != nil || w.Icon() != icon || w.Cursor() != window.HandCursor {
		t.Errorf("the icon or the cursor is forgotten: %v", err)
	}
	monitor := w.Monitors()[w.Monitor()-1]
	if err := w.SetMonitor(monitor.Number); err != nil || monitor.Size != image.Pt(960, 600) {
		t.Errorf("on %v: %v", monitor, err)
	}
	if w.SetMonitor(2) == nil || w.SetIcon(&image.Gray{}) == nil {
		t.Error("it takes what a window would refuse")
	}
}
