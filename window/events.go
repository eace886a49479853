package window

import (
	"cmp"
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/input"
)

// Poll handles what the system has sent, and returns the input since the last call. The slice is
// valid until the next. It can block for as long as the player drags or resizes the window.
func (w *Window) Poll() []input.Event {
	w.handle()
	w.receive(glfw.PollEvents)
	if w.owesFullscreen() {
		w.SetFullscreen(true)
	}

	// Two slices take turns, so that the caller's stays as it is while more events come.
	spare := w.polled[:0]
	w.polled = w.pads.poll(w.events)
	w.events = spare
	return w.polled
}

// receive has GLFW call back, and catches up with what that has changed.
func (w *Window) receive(events func()) {
	bounds := w.bounds()
	density := w.density
	events()
	changedOutput := w.compositor.update()
	if changedOutput || w.bounds() != bounds {
		w.findMonitor()
	}
	if w.density != density && !w.limits.fixed {
		w.limitSize(w.units)
	}
}

// Label returns what is printed on a key in the player's layout, such as "z" for [input.KeyW] on a
// French keyboard. Other buttons, and keys that type nothing, have their own name.
func (w *Window) Label(b input.Button) string {
	w.handle()
	var label string
	if b > input.KeySpace && b <= input.KeyWorld2 {
		_ = attempt(func() { label = glfw.GetKeyName(glfw.Key(b), 0) })
	}
	return cmp.Or(label, b.String())
}

// watchState fills the caches of size, place and so on, and keeps them up to date.
func (w *Window) watchState() {
	h := w.glfw
	w.units = image.Pt(h.GetSize())
	w.pixels = image.Pt(h.GetFramebufferSize())
	_ = attempt(func() { w.place = image.Pt(h.GetPos()) }) // Wayland does not tell
	w.maximised = h.GetAttrib(glfw.Maximized) == glfw.True
	scale, _ := h.GetContentScale()
	w.density = cmp.Or(scale, 1)
	w.findMonitor()

	h.SetSizeCallback(func(_ *glfw.Window, width, height int) { w.units = image.Pt(width, height) })
	h.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) {
		w.pixels = image.Pt(width, height)
		if onWayland { // there, the size callback misses what the program itself sets
			w.units = image.Pt(h.GetSize())
		}
	})
	h.SetPosCallback(func(_ *glfw.Window, x, y int) { w.place = image.Pt(x, y) })
	h.SetContentScaleCallback(func(_ *glfw.Window, scale, _ float32) { w.density = cmp.Or(scale, 1) })
	h.SetIconifyCallback(func(_ *glfw.Window, minimised bool) { w.minimised = minimised })
	h.SetMaximizeCallback(func(_ *glfw.Window, maximised bool) { w.maximised = maximised })
	h.SetRefreshCallback(func(*glfw.Window) {
		w.damaged = true
		w.compositor.expect()
	})
	h.SetFocusCallback(func(_ *glfw.Window, focused bool) { w.focused = focused })
}

// watchInput turns GLFW's callbacks into events. GLFW itself releases every key and button when
// focus is lost.
func (w *Window) watchInput() {
	h := w.glfw
	w.moved(h.GetCursorPos())
	w.recentred()

	h.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.moved(x, y) })
	h.SetCursorEnterCallback(func(*glfw.Window, bool) { w.recentred() })
	h.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		if key >= 0 && key <= glfw.KeyLast {
			w.pushed(input.Button(key), action)
		}
	})
	h.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		w.pushed(input.MouseLeft+input.Button(button), action)
	})
	h.SetScrollCallback(func(_ *glfw.Window, x, y float64) {
		// GLFW's x is positive to the left.
		w.events = append(w.events, input.Event{Kind: input.Scrolled, XY: mgl32.Vec2{float32(-x), float32(y)}})
	})
	h.SetCharCallback(func(_ *glfw.Window, char rune) {
		w.events = append(w.events, input.Event{Kind: input.Typed, Rune: char})
	})
	h.SetDropCallback(func(_ *glfw.Window, paths []string) {
		for _, path := range paths {
			w.events = append(w.events, input.Event{Kind: input.Dropped, Path: path})
		}
	})
}

func (w *Window) moved(x, y float64) {
	cursor := mgl32.Vec2{float32(x), float32(y)}.Mul(w.logicalPerUnit())
	w.events = input.Append(w.events, input.Event{Kind: input.Moved, XY: cursor})
}

func (w *Window) recentred() {
	w.events = append(w.events, input.Event{Kind: input.Recentred})
}

func (w *Window) pushed(b input.Button, action glfw.Action) {
	switch action {
	case glfw.Press:
		w.events = append(w.events, input.Press(b))
	case glfw.Release:
		w.events = append(w.events, input.Release(b))
	case glfw.Repeat: // it types, but is no new press: an input.State works out its own repeats
	}
}
