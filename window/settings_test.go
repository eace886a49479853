package window_test

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/window"
)

func newManagedRig(t *testing.T, config window.Config) *rig {
	desktop.Need(t, "openbox", "xprop")
	r := newRigWith(t, config, (*desktop.Desktop).Manage)
	r.await("it had the focus", r.window.Focused)
	return r
}

func (r *rig) awaitPixels(width, height int) {
	r.t.Helper()
	want := image.Pt(width, height)
	r.await(fmt.Sprint("its size was ", want), func() bool { return r.window.Pixels() == want })
}

// twoPixels is opaque red beside clear.
func twoPixels() image.Image {
	picture := image.NewRGBA(image.Rect(5, 5, 7, 6))
	picture.Set(5, 5, color.RGBA{R: 255, A: 255})
	return picture
}

func TestAWindowKeepsToItsMinSize(t *testing.T) {
	r := newManagedRig(t, window.Config{Width: 100, Height: 300, MinSize: image.Pt(320, 200)})
	r.awaitPixels(320, 300)
	r.Do("xdotool search --name ^rig$ windowsize 400 50")
	r.awaitPixels(400, 200)
	r.call(func() { _ = r.window.SetSize(10, 250) })
	r.awaitPixels(320, 250)
}

func TestOnlyTheGameResizesAWindowOfFixedSize(t *testing.T) {
	r := newManagedRig(t, window.Config{Width: 400, Height: 300, FixedSize: true})
	r.call(func() { _ = r.window.SetSize(500, 200) })
	r.awaitPixels(500, 200)
	r.call(func() { r.window.SetFullscreen(true) })
	r.awaitPixels(1920, 1280)
	r.call(func() { r.window.SetFullscreen(false) })
	r.awaitPixels(500, 200)
	hints := r.Do("xprop -name rig WM_NORMAL_HINTS")
	if !strings.Contains(hints, "minimum size: 500 by 200") || !strings.Contains(hints, "maximum size: 500 by 200") {
		t.Error(hints)
	}
}

func TestTheIconReachesTheWindowManager(t *testing.T) {
	icon := twoPixels()
	r := newManagedRig(t, window.Config{Icon: icon})
	const ask = "xprop -name rig -f _NET_WM_ICON 32x _NET_WM_ICON"
	if got := r.Do(ask); !strings.Contains(got, "0x2, 0x1, 0xffff0000, 0x0") {
		t.Error(got)
	}
	r.call(func() {
		err := r.window.SetIcon(image.NewGray(image.Rect(0, 0, 1025, 1)))
		if err == nil || !strings.Contains(err.Error(), "1025x1 pixels cannot be an icon") || r.window.Icon() != icon {
			t.Errorf("an icon past the limit: %v", err)
		}
		_ = r.window.SetIcon(nil)
	})
	r.await("it had gone", func() bool { return !strings.Contains(r.Do(ask), "0x2, 0x1,") })
}

func TestAWindowOpensInTheMiddleOfItsMonitor(t *testing.T) {
	r := newRigWith(t, window.Config{Width: 400, Height: 300, Monitor: 1}, func(*desktop.Desktop) {})
	r.await("it was there", func() bool { return r.window.Place().Bounds.Min == image.Pt(760, 490) })
	enginetest.OnMain(t, func() error {
		all := r.window.Monitors()
		if len(all) != 1 || all[0].Number != r.window.Monitor() || all[0].Size != image.Pt(1920, 1280) {
			return fmt.Errorf("it is on %d of %v", r.window.Monitor(), all)
		}
		_, opening := window.Open(window.Config{Monitor: 2})
		for _, err := range []error{opening, r.window.SetMonitor(2)} {
			if err == nil || err.Error() != "there is no monitor 2: choose from "+all[0].String() {
				t.Errorf("got %v", err)
			}
		}
		return nil
	})
}

func TestTheCursorTakesEachLook(t *testing.T) {
	r := newRig(t, func(*desktop.Desktop) {})
	r.Do("xdotool mousemove 50 50")
	own, err := window.NewCursor(twoPixels(), image.Pt(1, 0))
	if err != nil {
		t.Fatal(err)
	}

	seen := map[desktop.Cursor]bool{}
	show := func(cursor window.Cursor) (shown desktop.Cursor) {
		r.call(func() { r.window.SetCursor(cursor) })
		r.await("it had a new look", func() bool {
			shown = r.Cursor()
			return !seen[shown] && r.window.Cursor() == cursor
		})
		seen[shown] = true
		return shown
	}
	arrow := show(window.ArrowCursor)
	for _, cursor := range []window.Cursor{
		window.TextCursor, window.CrosshairCursor, window.HandCursor, window.ResizeXCursor, window.ResizeYCursor,
	} {
		show(cursor)
	}
	want := desktop.Cursor{Size: image.Pt(2, 1), HotSpot: image.Pt(1, 0), Sum: 0xffff0000}
	if got := show(own); got != want {
		t.Errorf("the picture shows as %+v", got)
	}
	if got := show(window.HiddenCursor); got.Sum != 0 {
		t.Errorf("hidden, it shows as %+v", got)
	}

	r.call(func() {
		r.window.CaptureCursor(true)
		r.window.CaptureCursor(false)
	})
	r.Do("xdotool mousemove 60 60")
	r.await("it was free", func() bool { return r.state.Cursor().X() == 60 })
	if got := r.Cursor(); got.Sum != 0 {
		t.Errorf("after a capture, it shows as %+v", got)
	}
	r.call(func() { r.window.SetCursor(window.ArrowCursor) })
	r.await("it was the arrow again", func() bool { return r.Cursor() == arrow })
}

func TestWhatCannotBeACursorSaysWhy(t *testing.T) {
	_, outside := window.NewCursor(twoPixels(), image.Pt(5, 5))
	_, empty := window.NewCursor(&image.NRGBA{}, image.Point{})
	for want, err := range map[string]error{"(5,5) is outside": outside, "0x0 pixels cannot be a cursor": empty} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWaitEndsForInputAndForWake(t *testing.T) {
	r := newRig(t, func(*desktop.Desktop) {})
	r.Do("xdotool mousemove 9 9")
	r.await("it was quiet", func() bool { return r.state.Cursor().X() == 9 && !r.window.Wait(time.Second/10) })
	go r.window.Wake()
	r.call(func() { r.window.Wait(time.Hour) })

	r.Do("xdotool key a")
	r.call(func() {
		for !r.window.Wait(time.Hour) {
			t.Log("the system sent something else")
		}
	})
	r.await("Poll had the key", func() bool { return r.state.Pressed(input.KeyA) })
}
