package engine_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/rigs/desktop"
)

// recordHeldKey writes a recording of so many ticks at 50 Hz, in all of which D is held.
func recordHeldKey(t *testing.T, ticks int) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "held.rec")
	view := [3]float32{560, 320, 1}
	w, err := recording.Create(path, recording.Header{Seed: 1, View: view})
	if err != nil {
		t.Fatal(err)
	}
	events := []input.Event{input.Press(input.KeyD)}
	for range ticks {
		w.Write(&recording.Tick{Dt: 20e6, View: view, Events: events})
		events = nil
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return path
}

// pause presses the key, and returns the ticks at which the replay has come to rest.
func (p *puppet) pause() int {
	p.press("space")
	same, last := 0, -1
	desktop.Await(p.t, "the replay paused", func() bool {
		ticks, _ := p.await()
		if ticks != last {
			same, last = 0, ticks
		}
		same++
		return same > 40
	})
	return last
}

func TestKeysSteerAReplay(t *testing.T) {
	th := openTheatre(t)
	long := recordHeldKey(t, 30_000)
	replay := func(t *testing.T, flags ...string) *puppet {
		p := th.cast(t, append(flags, "-replay", long)...)
		if err := p.cmd.Start(); err != nil {
			t.Fatal(err)
		}
		p.awaitColor(squareColor, true)
		return p
	}

	t.Run("pause, step and take over", func(t *testing.T) {
		record := filepath.Join(t.TempDir(), "more.rec")
		p := replay(t, "-seek", "1m", "-record", record)
		if p.shows(accentColor) {
			t.Error("the bar is shown before anything was touched")
		}
		paused := p.pause()
		p.awaitColor(accentColor, true)
		p.press("period Right")
		p.await(fmt.Sprint("ticks=", paused+2), "paused=false", "replaying=true")

		p.press("Return")
		p.awaitColor(accentColor, false)
		p.await("replaying=false", fmt.Sprint("x=", paused+2))
		p.press("d")
		x, still := paused+2, 0
		desktop.Await(t, "it walked, and stood for a while", func() bool {
			ticks, now := p.await()
			if now != x {
				x, still = now, ticks
			}
			return still > 0 && ticks > still+20
		})
		p.press("q")
		want := fmt.Sprintf("taken over as asked, with %d of its 30000 ticks", 30_000-paused-2)
		if err := p.cmd.Wait(); err != nil || !strings.Contains(p.printed(), want) || paused < 3000 {
			t.Errorf("paused at %d, walked on to %d, and ended with %v", paused, x, err)
		}

		whole, err := recording.Open(record)
		if err != nil {
			t.Fatal(err)
		}
		again := th.cast(t, "-replay", record, "-seek", (whole.Length - 300e6).String())
		if err := again.cmd.Run(); err != nil || !strings.Contains(again.printed(), fmt.Sprintf(" x=%d ", x)) {
			t.Errorf("the new recording replays with %v", err)
		}
	})

	t.Run("speed is apart from the game's, and spoils the timing", func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "run.json")
		p := replay(t, "-seek", "9m50s", "-speed", "0.25", "-timing", file)
		p.press("Up Up equal Up Up Down Up")
		if err := p.cmd.Wait(); err != nil {
			t.Fatal(err)
		}
		if text := p.printed(); strings.Count(text, "speed=0.25 ") != strings.Count(text, "speed=") {
			t.Error("the game saw a speed that is not its own")
		}
		report, err := timing.Load(file)
		if err != nil {
			t.Fatal(err)
		}
		const framesUntouched = 10 * 4 * 60
		if report.Ending.How != timing.Early || report.Summary.Frames > framesUntouched/3 {
			t.Errorf("the run %v after %d frames", report.Ending, report.Summary.Frames)
		}
	})

	t.Run("a pause holds the last tick", func(t *testing.T) {
		p := replay(t, "-seek", "9m59.8s", "-speed", "0.01")
		p.pause()
		p.Do("xdotool keydown period")
		p.await("ticks=30000")
		p.Do("xdotool keyup period")
		p.press("F3")
		p.awaitColor(0x5fd38a, true) // of the overlay, so it is still there
		p.press("space")
		if err := p.cmd.Wait(); err != nil {
			t.Error(err)
		}
	})
}
