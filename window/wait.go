package window

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Wait blocks until the system sends something, a pad is used, [Window.Wake] is called or the time is up.
// It reports whether there is a reason for a frame: input, which the next [Window.Poll] returns;
// a wish to close; or, since the last Wait, a change of size or focus, or a picture that was lost.
func (w *Window) Wait(timeout time.Duration) (news bool) {
	w.handle()
	w.events = w.pads.poll(w.events)
	if !w.hasNews() {
		w.receive(func() { w.waitForEvents(timeout) })
		w.events = w.pads.poll(w.events)
	}
	news = w.hasNews()
	w.damaged = false
	w.waited = w.looks()
	return news
}

func (w *Window) waitForEvents(timeout time.Duration) {
	if timeout > 0 && w.pads.anyConnected() {
		waitWatchingPads(timeout)
		return
	}
	glfw.WaitEventsTimeout(max(timeout, 0).Seconds())
}

// Wake ends the [Window.Wait] that is in progress, or else the next. Unlike all else here, it may be called
// from any goroutine, for as long as the window is open.
func (*Window) Wake() { glfw.PostEmptyEvent() }

// looks is what a picture may depend on, beside the input.
type looks struct {
	width, height, monitor         int
	density                        float32
	minimised, focused, fullscreen bool
}

func (w *Window) looks() looks {
	return looks{
		width:      w.pixels.X,
		height:     w.pixels.Y,
		monitor:    w.monitorNumber,
		density:    w.density,
		minimised:  w.Minimised(),
		focused:    w.focused,
		fullscreen: w.fullscreen,
	}
}

func (w *Window) hasNews() bool {
	return len(w.events) > 0 || w.damaged || w.looks() != w.waited || w.ShouldClose() || w.owesFullscreen()
}
