package engine_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/internal/devlink"
	"github.com/takt-engine/takt/rigs/desktop"
)

// A watched is a puppet whose test plays the part of takt watch.
type watched struct {
	*puppet
	link *devlink.Game
	next devlink.Start // with this one's recording and state
}

func (th theatre) watch(t *testing.T, start devlink.Start, flags ...string) *watched {
	t.Helper()
	p := th.cast(t, flags...)
	start.Record = filepath.Join(t.TempDir(), "play.rec")
	link, err := devlink.Launch(p.cmd, start)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(link.End)
	return &watched{puppet: p, link: link, next: devlink.Start{Resume: start.Record, State: start.State}}
}

// hear returns the next event that says more than the state. Its kind is empty if the game has exited.
func (w *watched) hear(want devlink.Kind) devlink.Event {
	w.t.Helper()
	for {
		select {
		case <-time.After(90 * time.Second):
			w.t.Fatalf("the game never said %q", want)
		case e := <-w.link.Events:
			switch e.Kind {
			case want:
				return e
			case devlink.StateSaved:
				w.next.State = e.State
			case devlink.Opened:
			default:
				w.t.Fatalf("the game said %+v, want %q", e, want)
			}
		}
	}
}

// replace ends the game, and returns how the next would resume all of its play.
func (w *watched) replace() devlink.Start {
	w.t.Helper()
	w.link.End()
	w.hear("")
	if err := w.cmd.Wait(); err != nil {
		w.t.Fatal(err)
	}
	if played, err := recording.Open(w.next.Resume); err == nil {
		w.next.Ticks = played.Ticks
	}
	return w.next
}

func TestUnderWatch(t *testing.T) {
	th := openTheatre(t)
	walked := devlink.Start{Resume: recordHeldKey(t, 1000), Ticks: 1000}

	t.Run("new code goes on from the same tick, with the keys let go", func(t *testing.T) {
		own := filepath.Join(t.TempDir(), "own.rec")
		w := th.watch(t, walked, "-pace", "2", "-record", own)
		if e := w.hear(devlink.Playing); e.Ticks != 1000 {
			t.Errorf("%+v", e)
		}
		w.press("s c p")
		ticks, _ := w.await("x=2000", "replaying=false", "paused=true")
		next := w.replace()
		if next.Ticks != ticks || strings.Contains(w.printed(), "puppet:") {
			t.Errorf("%d of %d ticks were recorded, or it complained", next.Ticks, ticks)
		}
		if th.cast(t, "-pace", "2", "-replay", own, "-seek", "20s").cmd.Run() != nil {
			t.Error("the user's own recording does not replay")
		}
		if th.cast(t, "-pace", "3", "-replay", own, "-seek", "20s").cmd.Run() == nil {
			t.Error("the user's own recording checks nothing")
		}

		w = th.watch(t, next, "-pace", "3")
		w.hear(devlink.Playing)
		w.await(fmt.Sprint("ticks=", ticks), "x=3000", "paused=true", "speed=0.5", "captured=true")
		w.press("F5")
		w.hear(devlink.AskedAfresh)

		w = th.watch(t, devlink.Start{State: w.replace().State})
		w.hear(devlink.Playing)
		w.await("x=0", "paused=false", "speed=1", "captured=false")
		w.press("q")
		w.hear(devlink.Finished)
	})

	t.Run("the window stays where it was put", func(t *testing.T) {
		w := th.watch(t, devlink.Start{})
		w.hear(devlink.Playing)
		w.Do("xdotool windowsize --sync " + w.window() + " 500 300 windowmove --sync " + w.window() + " 123 234")
		geometry := func() string {
			_, text, _ := strings.Cut(w.Do("xdotool getwindowgeometry "+w.window()), "\n")
			return text
		}
		want := geometry()
		w.press("F3")
		w.awaitColor(accentColor, true)
		restart := func(flags ...string) {
			w = th.watch(t, w.replace(), flags...)
			w.hear(devlink.Playing)
		}
		for range 4 {
			restart()
			if got := geometry(); got != want {
				t.Fatalf("it is at\n%swant\n%s", got, want)
			}
		}
		w.awaitColor(accentColor, true)

		w.press("F11")
		w.await("fullscreen=true")
		restart()
		restart()
		w.await("fullscreen=true")
		w.press("F11")
		desktop.Await(t, "it was back in its place", func() bool { return geometry() == want })

		restart("-size", "400x200")
		desktop.Await(t, "it had the new build's size", func() bool { return strings.Contains(geometry(), "400x200") })
	})

	t.Run("the tool's message is shown while the game runs on", func(t *testing.T) {
		w := th.watch(t, devlink.Start{})
		w.hear(devlink.Playing)
		w.link.Show("./main.go:3:1: undefined: x")
		w.awaitColor(bannerColor, true)
		w.press("p")
		w.await("paused=true")
		w.link.Show("")
		w.awaitColor(bannerColor, false)
	})

	t.Run("a fault halts the game in its window", func(t *testing.T) {
		const panicked = "panic in puppet.stumble (main.go:77): runtime error: index out of range"
		for _, c := range []struct {
			fault, reason string
			at, ticks     int
		}{
			{fault: "panic", at: 1005, ticks: 1005, reason: panicked},
			{fault: "panic", at: 7, ticks: 7, reason: panicked},
			{fault: "draw", ticks: 1000, reason: panicked},
			{fault: "error", at: 1005, ticks: 1005, reason: "no ink"},
			{fault: "quit", at: 7, ticks: 7, reason: "the game quit before"},
			{fault: "start", reason: "no level"},
		} {
			w := th.watch(t, walked, "-fault", c.fault, "-at", fmt.Sprint(c.at))
			if c.at > walked.Ticks {
				w.hear(devlink.Playing)
			}
			if e := w.hear(devlink.Halted); e.Ticks != c.ticks || !strings.HasPrefix(e.Text, c.reason) {
				t.Errorf("%+v: got %+v", c, e)
			}
			w.awaitColor(bannerColor, true)
			w.awaitColor(squareColor, c.fault != "start")
			w.press("F5")
			w.hear(devlink.AskedAfresh)
			w.replace()
			if count := strings.Count(w.printed(), c.reason); count != 1 {
				t.Errorf("%+v: it was printed %d times", c, count)
			}
			w.awaitColor(bannerColor, false)
		}
	})

	t.Run("it resumes short of the tick that panicked", func(t *testing.T) {
		w := th.watch(t, walked, "-fault", "panic", "-at", "1005")
		w.hear(devlink.Playing)
		halt := w.hear(devlink.Halted)
		next := w.replace()
		next.Ticks = halt.Ticks

		w = th.watch(t, next, "-frames", "1")
		w.hear(devlink.Finished)
		w.await("ticks=1005", "x=1000", "replaying=false")
	})
}

// awaitWholeSlider waits until nothing covers the one tweak's row, and returns the part of it that is not filled.
func (p *puppet) awaitWholeSlider() (slider image.Rectangle) {
	p.t.Helper()
	const rowHeight, longRun = 22, 150 // buttons and the edges of letters have its colour too
	want := color.NRGBA{R: 0x1e, G: 0x23, B: 0x2d, A: 0xff}
	p.Do("xdotool mousemove --window " + p.window() + " 5 5") // a row that is pointed at is lit
	desktop.Await(p.t, "the whole row was in sight", func() bool {
		screen := p.Screen(wholeScreen)
		slider = image.Rectangle{}
		for y := range screen.Rect.Dy() {
			run := 0
			for x := range screen.Rect.Dx() {
				run++
				if screen.NRGBAAt(x, y) != want {
					run = 0
				}
				if run >= longRun {
					slider = slider.Union(image.Rect(x+1-run, y, x+1, y+1))
				}
			}
		}
		return slider.Dy() == rowHeight
	})
	return slider
}

func TestNothingCoversTheTweaks(t *testing.T) {
	th := openTheatre(t)

	t.Run("the banner of a panic in Start", func(t *testing.T) {
		w := th.watch(t, devlink.Start{}, "-tuned", "-fault", "build")
		w.hear(devlink.Halted)
		w.awaitColor(bannerColor, true)
		w.awaitWholeSlider()
	})

	t.Run("the replay's bar in a small window", func(t *testing.T) {
		w := th.watch(t, devlink.Start{}, "-tuned", "-replay", recordHeldKey(t, 30_000), "-size", "400x300", "-overlay")
		w.hear(devlink.Playing)
		w.pause()
		w.awaitWholeSlider()
	})
}

func TestATweakThatIsChangedWhereTheCatchingUpHaltedIsKept(t *testing.T) {
	th := openTheatre(t)
	w := th.watch(t, devlink.Start{}, "-tuned")
	w.hear(devlink.Playing)

	walked := devlink.Start{Resume: recordHeldKey(t, 1000), Ticks: 1000, State: w.replace().State}
	w = th.watch(t, walked, "-tuned", "-fault", "panic", "-at", "7")
	w.hear(devlink.Halted)
	slider := w.awaitWholeSlider()
	w.Do(fmt.Sprintf("xdotool mousemove %d %d click 1", slider.Min.X+100, slider.Min.Y+10))
	w.press("Return")
	w.hear(devlink.AskedRetry)

	w = th.watch(t, devlink.Start{State: w.replace().State}, "-tuned", "-frames", "1")
	w.hear(devlink.Finished)
	desktop.Await(t, "it printed the tweak", func() bool { return strings.Contains(w.printed(), `// "pace"`) })
}

func TestTheNewWindowHasTheFocusOnlyIfTheOldOneHad(t *testing.T) {
	th := openTheatre(t)
	editor := th.cast(t)
	editor.cmd.Env = append(editor.cmd.Env, "PUPPET_TITLE=Editor")
	th.Start(editor.cmd)
	editorWindow := strings.TrimSpace(th.Do("xdotool search --sync --onlyvisible --name Editor"))
	focused := func() string { return strings.TrimSpace(th.Do("xdotool getwindowfocus")) }

	w := th.watch(t, devlink.Start{})
	w.hear(devlink.Playing)
	w.press("c")
	w.await("captured=true")
	restart := func(afterDeath bool) {
		next := w.replace()
		next.AfterDeath = afterDeath
		w = th.watch(t, next)
		w.hear(devlink.Playing)
		w.await("captured=true")
	}
	wantEditor := func(when string) {
		t.Helper()
		th.Do("xdotool mousemove 3 4")
		if pointer := th.Do("xdotool getmouselocation"); !strings.HasPrefix(pointer, "x:3 y:4 ") {
			t.Errorf("%s the pointer is held at %s", when, pointer)
		}
		if focused() != editorWindow {
			t.Errorf("%s the editor has lost the focus", when)
		}
	}

	restart(false)
	desktop.Await(t, "the game had the focus again", func() bool { return focused() == w.window() })
	restart(true)
	wantEditor("after a death")

	w.press("F11")
	w.await("fullscreen=true")
	restart(true)
	wantEditor("after a death in fullscreen")
	restart(false)
	wantEditor("after a save")

	th.Do("xdotool windowactivate --sync " + w.window())
	desktop.Await(t, "it filled the screen again", func() bool {
		return strings.Contains(th.Do("xdotool getwindowgeometry "+w.window()), "1920x1280")
	})
}

// isPlain reports whether a picture is all of one colour.
func isPlain(picture *image.NRGBA) bool {
	const pixelBytes = 4
	return bytes.Equal(picture.Pix[pixelBytes:], picture.Pix[:len(picture.Pix)-pixelBytes])
}

func TestAReplayGoesOnAcrossRebuilds(t *testing.T) {
	th := openTheatre(t)
	const length = 30_000
	long := recordHeldKey(t, length)

	t.Run("at the same tick, until it is taken over", func(t *testing.T) {
		w := th.watch(t, devlink.Start{}, "-replay", long, "-seek", "2s")
		restart := func(pace string) {
			w = th.watch(t, w.replace(), "-replay", long, "-seek", "2s", "-pace", pace)
			w.hear(devlink.Playing)
		}
		w.hear(devlink.Playing)
		w.press("Up Up")
		paused := w.pause()

		restart("2")
		w.press("period")
		w.await(fmt.Sprint("ticks=", paused+1), fmt.Sprint("x=", 2*(paused+1)), "replaying=true")
		w.press("space")
		desktop.Await(t, "it played on", func() bool {
			ticks, _ := w.await("replaying=true")
			return ticks > paused+10
		})

		restart("3")
		w.press("F3") // a change, so that the state is saved
		if state := string(w.hear(devlink.StateSaved).State); !strings.Contains(state, `"Paused":false,"Doublings":2`) {
			t.Errorf("it is not playing at four times the speed: %s", state)
		}
		w.press("Return")
		w.await("replaying=false")
		restart("1")
		w.await("replaying=false")
	})

	t.Run("and waits at its end", func(t *testing.T) {
		w := th.watch(t, devlink.Start{}, "-replay", long, "-seek", "9m59.8s")
		w.hear(devlink.Playing)
		desktop.Await(t, "it said so", func() bool { return strings.Contains(w.printed(), "at its end: Enter") })
		w.awaitColor(accentColor, true)
		desktop.Await(t, "the bar no longer offered to step or to change speed", func() bool {
			track := w.find(accentColor)
			third := track.Dx() / 3
			middleKeys := image.Rect(track.Min.X+third, track.Max.Y+8, track.Max.X-third, track.Max.Y+24)
			return !track.Empty() && isPlain(w.Screen(middleKeys))
		})

		w = th.watch(t, w.replace(), "-replay", long, "-pace", "2")
		w.hear(devlink.Playing)
		w.press("space Return")
		w.await(fmt.Sprint("x=", 2*length), "replaying=false")
	})

	t.Run("and halts where the game quits", func(t *testing.T) {
		w := th.watch(t, devlink.Start{}, "-replay", long, "-fault", "quit", "-at", "20")
		w.hear(devlink.Playing)
		halt := w.hear(devlink.Halted)
		w.press("Return")
		w.hear(devlink.AskedRetry)
		next := w.replace()
		next.Ticks = halt.Ticks

		w = th.watch(t, next, "-replay", long)
		w.hear(devlink.Playing)
		w.await("x=20", "replaying=false")
	})
}
