package window_test

import (
	"image"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/window"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// A rig is a window on a display of its own, with all the events that it has had.
type rig struct {
	*desktop.Desktop
	t      *testing.T
	window *window.Window
	state  input.State
}

func newRig(t *testing.T, prepare func(*desktop.Desktop)) *rig {
	return newRigWith(t, window.Config{Width: 400, Height: 300}, prepare)
}

func newRigWith(t *testing.T, config window.Config, prepare func(*desktop.Desktop)) *rig {
	config.Title = "rig"
	r := &rig{Desktop: desktop.New(t), t: t}
	t.Setenv("DISPLAY", r.Display)
	prepare(r.Desktop)
	enginetest.OnMain(t, func() (err error) {
		r.window, err = window.Open(config)
		return err
	})
	t.Cleanup(func() { r.call(r.window.Close) })
	return r
}

func (r *rig) call(f func()) {
	enginetest.OnMain(r.t, func() error {
		f()
		return nil
	})
}

func (r *rig) await(what string, holds func() bool) {
	r.t.Helper()
	desktop.Await(r.t, what, func() (ok bool) {
		r.call(func() {
			r.state.Apply(r.window.Poll()...)
			ok = holds()
		})
		return ok
	})
}

func TestHiDPI(t *testing.T) {
	desktop.Need(t, "xprop")
	r := newRig(t, func(d *desktop.Desktop) {
		d.Do("xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER Xft.dpi:192")
	})
	if w := r.window; w.Pixels() != image.Pt(800, 600) || w.Size() != (mgl32.Vec2{400, 300}) || w.Density() != 2 {
		t.Errorf("%v pixels for a size of %v", w.Pixels(), w.Size())
	}
	r.Do("xdotool mousemove 400 300")
	r.await("the cursor was at the centre", func() bool { return r.state.Cursor() == mgl32.Vec2{200, 150} })
	r.call(func() { _ = r.window.SetSize(100, 50) })
	r.await("it was resized", func() bool { return r.window.Pixels() == image.Pt(200, 100) })
}

func TestKeysAreByPositionAndTextByLayout(t *testing.T) {
	desktop.Need(t, "setxkbmap")
	r := newRig(t, func(d *desktop.Desktop) {
		d.Do("xdotool key Shift_L")
		d.Do("setxkbmap fr")
	})
	r.Do("xdotool mousemove 10 10 key 25 key 248 click 4 click 7 click 3") // 25 is where US has W, and 248 is no key
	r.await("the click came", func() bool { return r.state.Released(input.MouseRight) })
	if !r.state.Pressed(input.KeyW) || r.state.Text() != "z" {
		t.Errorf("W pressed: %t, and it typed %q", r.state.Pressed(input.KeyW), r.state.Text())
	}
	r.call(func() {
		for key, want := range map[input.Button]string{input.KeyW: "z", input.KeySpace: "Space"} {
			if label := r.window.Label(key); label != want {
				t.Errorf("%v has the label %q, want %q", key, label, want)
			}
		}
	})
	if r.state.Wheel() != (mgl32.Vec2{1, 1}) {
		t.Errorf("the wheel went %v, not right and up", r.state.Wheel())
	}
}

func TestACapturedCursorMovesWithoutAJump(t *testing.T) {
	r := newRig(t, func(*desktop.Desktop) {})
	r.Do("xdotool mousemove 350 250")
	r.await("the cursor arrived", func() bool { return r.state.Cursor() == mgl32.Vec2{350, 250} })
	r.state.Clear()
	r.call(func() { r.window.CaptureCursor(true) })
	r.await("it moved", func() bool {
		r.Do("xdotool mousemove_relative 3 0")
		return r.state.Move().X() >= 9
	})
	if move := r.state.Move(); move[1] != 0 || int(move[0])%3 != 0 {
		t.Errorf("it moved by %v", move)
	}
}

func TestFullscreenFocusAndMinimisingUnderAWindowManager(t *testing.T) {
	desktop.Need(t, "openbox", "xprop")
	r := newRig(t, (*desktop.Desktop).Manage)
	r.await("it had the focus", r.window.Focused)
	place := func() string { return r.Do("xdotool search --name ^rig$ getwindowgeometry") }
	before := place()
	r.call(func() { r.window.SetFullscreen(true) })
	r.await("it filled the screen", func() bool {
		return r.window.Fullscreen() && r.window.Pixels() == image.Pt(1920, 1280)
	})
	r.call(func() { r.window.SetFullscreen(false) })
	r.await("it came back to "+before, func() bool {
		return r.window.Pixels() == image.Pt(400, 300) && place() == before
	})

	r.Do("xdotool search --name ^rig$ mousemove --window %1 50 50 keydown a mousedown 1")
	r.await("both were down", func() bool { return r.state.Down(input.KeyA) && r.state.Down(input.MouseLeft) })
	r.state.Clear()
	r.call(r.window.Minimise)
	r.await("it was minimised", func() bool { return r.window.Minimised() && !r.window.Focused() })
	released := r.state.Released(input.KeyA) && r.state.Released(input.MouseLeft)
	if !released || r.state.Down(input.KeyA, input.MouseLeft) {
		t.Error("losing the focus did not release them")
	}
	r.Do("xdotool keyup a mouseup 1 search --name ^rig$ windowactivate")
	r.await("it was restored", func() bool { return !r.window.Minimised() && r.window.Focused() })
	r.Do("xdotool key alt+F4")
	r.await("it was asked to close", r.window.ShouldClose)
}

func TestWhatCannotBeOpenedSaysWhy(t *testing.T) {
	desktop.Need(t, "Xvfb")
	configs := map[string]window.Config{
		"size 0x5":               {Height: 5},
		"size -1x-1":             {Width: -1, Height: -1},
		"MinSize of -1x0":        {MinSize: image.Pt(-1, 0)},
		"no monitor -1":          {Monitor: -1},
		"cannot be an icon":      {Icon: &image.Gray{}},
		"99 samples":             {Samples: 99},
		"cannot reach a display": {},
	}
	for want, config := range configs {
		t.Setenv("DISPLAY", "not a display")
		enginetest.OnMain(t, func() error {
			if _, err := window.Open(config); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
			return nil
		})
	}
}
