//go:build linux && wayland

package window_test

import (
	"image"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/window"
)

// A waylandRig is a window under a compositor of its own, which draws a frame whenever it can.
type waylandRig struct {
	rig
	next            func() (window.Presentation, bool)
	reports         []window.Presentation
	swaps, reported int
}

func newWaylandRig(t *testing.T, compositor *desktop.Wayland, config window.Config) *waylandRig {
	r := &waylandRig{rig: rig{Desktop: compositor.Desktop, t: t}}
	t.Setenv("WAYLAND_DISPLAY", compositor.Socket)
	t.Setenv("XDG_RUNTIME_DIR", filepath.Dir(compositor.Socket))
	config.Width = 200
	config.Height = 100
	enginetest.OnMain(t, func() (err error) {
		r.window, err = window.Open(config)
		if err != nil {
			return err
		}
		r.next = r.window.Presentations()
		_, err = gl.Init()
		return err
	})
	t.Cleanup(func() { r.call(r.window.Close) })
	return r
}

func (r *waylandRig) frame() {
	gl.Clear(1, 0, 0)
	r.window.Swap(1)
	r.swaps++
	for report, ok := r.next(); ok; report, ok = r.next() {
		number := r.swaps - report.SwapsAgo
		if number <= r.reported || number > r.swaps {
			r.t.Errorf("%+v is about swap %d of %d, after one about %d", report, number, r.swaps, r.reported)
		}
		r.reported = number
		r.reports = append(r.reports, report)
	}
}

func (r *waylandRig) drawUntil(what string, holds func() bool) {
	r.t.Helper()
	r.await(what, func() bool {
		if !r.window.Minimised() {
			r.frame()
		}
		return holds()
	})
}

func (r *waylandRig) count(discarded bool) (count int) {
	for _, report := range r.reports {
		if report.Discarded == discarded {
			count++
		}
	}
	return count
}

func TestWaylandReportsEachFrameInOrder(t *testing.T) {
	opened := time.Now()
	r := newWaylandRig(t, desktop.NewMutter(t), window.Config{})
	r.drawUntil("frames were shown", func() bool { return r.count(false) >= 20 })
	for _, report := range r.reports {
		if !report.Discarded && report.Age.Abs() > time.Since(opened) {
			t.Errorf("%+v is on another clock", report)
		}
	}
	if len(r.reports) != r.reported {
		t.Errorf("%d reports on the first %d swaps", len(r.reports), r.reported)
	}
	before := r.count(true)
	r.window.SetVSync(false)
	r.drawUntil("frames were discarded without vsync", func() bool {
		r.frame()
		r.frame()
		return r.count(true) > before+20
	})
}

func TestWaylandFramesAllocateNothing(t *testing.T) {
	r := newWaylandRig(t, desktop.NewMutter(t), window.Config{})
	r.drawUntil("frames were shown", func() bool { return r.count(false) > 5 })
	r.call(func() {
		allocations := testing.AllocsPerRun(1, func() {
			for range 30 {
				r.window.Poll()
				gl.Finish(time.Second)
				r.window.Swap(1)
				r.next()
			}
		})
		if allocations != 0 {
			t.Errorf("%v allocations in 30 frames", allocations)
		}
	})
}

func TestWaylandSwapsReturnWhileTheWindowIsHidden(t *testing.T) {
	for _, config := range []window.Config{{}, {NoVSync: true}} {
		t.Run("", func(t *testing.T) {
			r := newWaylandRig(t, desktop.NewSway(t), config)
			r.drawUntil("it drew", func() bool { return r.swaps > 5 })
			r.Do("swaymsg workspace elsewhere")
			r.drawUntil("it counted as minimised", r.window.Minimised)
			r.call(func() { // as a program does that never asks
				r.frame()
				r.frame()
			})
			r.Do("swaymsg workspace back_and_forth")
			r.await("it was wanted again", func() bool { return !r.window.Minimised() })
		})
	}
}

func TestWaylandMinimisingIsNoticed(t *testing.T) {
	r := newWaylandRig(t, desktop.NewMutter(t), window.Config{})
	r.drawUntil("a frame was shown", func() bool { return r.count(false) > 0 })
	r.call(r.window.Minimise)
	r.drawUntil("it counted as minimised", r.window.Minimised)
}

func TestWaylandOpensFullscreenOnTheOutputThatItIsGiven(t *testing.T) {
	r := newWaylandRig(t, desktop.NewMutter(t), window.Config{Fullscreen: true})
	r.drawUntil("it filled that monitor", func() bool {
		if !r.window.Fullscreen() {
			t.Error("it does not count as fullscreen")
		}
		return r.window.Pixels() == image.Pt(640, 480)
	})
}

func TestWaylandRateAndFullscreenAreThoseOfTheWindowsOutput(t *testing.T) {
	r := newWaylandRig(t, desktop.NewMutter(t), window.Config{})
	r.drawUntil("it had its monitor's rate", func() bool { return r.count(false) > 0 && r.window.RefreshRate() == 100 })
	r.call(func() { r.window.SetFullscreen(true) })
	r.drawUntil("it filled a monitor", func() bool { return r.window.Pixels().X > 200 })
	if r.window.Pixels() != image.Pt(640, 480) || r.window.RefreshRate() != 100 {
		t.Errorf("%v at %v Hz", r.window.Pixels(), r.window.RefreshRate())
	}
	r.call(func() { r.window.SetFullscreen(false) })
	r.drawUntil("it was small again", func() bool { return r.window.Pixels().X <= 200 })
}

func TestWaylandLeavesNoFileOpen(t *testing.T) {
	r := newWaylandRig(t, desktop.NewMutter(t), window.Config{})
	r.drawUntil("a frame was shown", func() bool { return r.count(false) > 0 })
	r.call(r.window.Close)
	var counts []int
	for _, hidden := range []bool{false, true, false} {
		enginetest.OnMain(t, func() error {
			w, err := window.Open(window.Config{Width: 64, Height: 64, Hidden: hidden})
			if err != nil {
				return err
			}
			defer w.Close()
			for range 3 {
				w.Swap(1)
				w.Poll()
			}
			if hidden && (w.Minimised() || w.Presentations() != nil) {
				t.Error("a window that was opened hidden waits for the compositor")
			}
			return nil
		})
		open, _ := os.ReadDir("/proc/self/fd")
		counts = append(counts, len(open))
	}
	if counts[2] > counts[0] {
		t.Errorf("open files: %v", counts)
	}
}

func TestWaylandTakesTheSizeOfAPlace(t *testing.T) {
	place := window.Place{Bounds: image.Rect(50, 60, 350, 260), Unfocused: true}
	r := newWaylandRig(t, desktop.NewMutter(t), window.Config{Place: place})
	r.drawUntil("frames were shown", func() bool { return r.count(false) > 5 })
	if got := r.window.Place().Bounds.Size(); got != place.Bounds.Size() {
		t.Errorf("its size is %v", got)
	}
}

func TestWaylandFillsTheMonitorThatIsChosen(t *testing.T) {
	r := newWaylandRig(t, desktop.NewMutter(t), window.Config{Monitor: 1, Fullscreen: true, FixedSize: true})
	var monitors []window.Monitor
	r.call(func() { monitors = r.window.Monitors() })
	if len(monitors) != 2 {
		t.Fatal(monitors)
	}
	for i, monitor := range monitors {
		if i > 0 {
			r.call(func() { _ = r.window.SetMonitor(monitor.Number) })
		}
		r.drawUntil("it filled "+monitor.String(), func() bool {
			return r.window.Pixels() == monitor.Size && r.window.Monitor() == monitor.Number
		})
	}
	r.call(func() { r.window.SetFullscreen(false) })
	r.drawUntil("it was small again", func() bool { return r.window.Pixels().X <= 200 })
	r.call(func() { _ = r.window.SetSize(300, 150) })
	swaps := r.swaps
	r.drawUntil("it kept a new size", func() bool {
		return r.swaps > swaps+5 && r.window.Pixels() == image.Pt(300, 150)
	})
}

func TestWaylandGoesOnWithoutWhatItLacks(t *testing.T) {
	own, _ := window.NewCursor(twoPixels(), image.Point{})
	for _, compositor := range []*desktop.Wayland{desktop.NewMutter(t), desktop.NewSway(t)} {
		r := newWaylandRig(t, compositor, window.Config{Icon: twoPixels(), MinSize: image.Pt(150, 80)})
		r.drawUntil("it had drawn", func() bool { return r.swaps > 3 })
		r.call(func() {
			for _, cursor := range []window.Cursor{own, window.HandCursor, window.HiddenCursor, window.TextCursor} {
				r.window.SetCursor(cursor)
			}
			r.window.SetClipboard("copied")
			r.window.Clipboard()
			r.window.KeepOpen()
		})
		r.await("it was quiet", func() bool { return !r.window.Wait(time.Second / 10) })
		go r.window.Wake()
		r.call(func() { r.window.Wait(time.Hour) })

		compositor.Stop()
		r.await("it would not stay open without its compositor", func() bool {
			r.window.KeepOpen()
			return r.window.ShouldClose()
		})
		r.call(r.window.Close)
	}
}
