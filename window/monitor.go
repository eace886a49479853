package window

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// RefreshRate returns the rate of the monitor that holds most of the window, rounded to a whole
// number, or zero if it is not known.
func (w *Window) RefreshRate() float64 { return w.rate }

// Fullscreen reports whether the window fills a monitor.
func (w *Window) Fullscreen() bool { return w.fullscreen || w.wantsFullscreen }

// SetFullscreen fills the window's monitor, in the mode that it is in, or goes back to the old
// size and place. With no monitor the window stays as it is.
func (w *Window) SetFullscreen(on bool) {
	handle := w.handle()
	monitor, mode := w.monitor()
	w.awaitsFocus = false
	w.wantsFullscreen = on && !w.fullscreen && w.compositor.placing() // Poll comes back to it
	switch {
	case w.wantsFullscreen || on == w.fullscreen || on && monitor == nil:
		return
	case on:
		w.windowed = w.bounds()
		_ = attempt(func() { handle.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate) })
	default:
		old := w.windowed
		_ = attempt(func() { handle.SetMonitor(nil, old.Min.X, old.Min.Y, old.Dx(), old.Dy(), 0) })
	}
	w.interval = unknownInterval // some drivers forget it here
	w.findMonitor()
}

func (w *Window) bounds() image.Rectangle {
	return image.Rectangle{Min: w.place, Max: w.place.Add(w.units)}
}

// findMonitor catches up after a move, and after a monitor is unplugged, which ends fullscreen.
func (w *Window) findMonitor() {
	w.fullscreen = w.glfw.GetMonitor() != nil
	w.notePlace()
	w.rate = 0
	if _, mode := w.monitor(); mode != nil && mode.RefreshRate > 1 { // to Windows, 1 means "the default"
		w.rate = float64(mode.RefreshRate)
	}
}

// monitor returns the one that the window overlaps most: GLFW names none for a windowed window.
// On Wayland a window has no place, so it is the one that the compositor names.
func (w *Window) monitor() (best *glfw.Monitor, bestMode *glfw.VidMode) {
	most := -1
	for _, monitor := range glfw.GetMonitors() {
		mode := monitor.GetVideoMode()
		if mode == nil {
			continue
		}
		if w.compositor.showsOn(monitor) {
			return monitor, mode
		}
		x, y := monitor.GetPos()
		overlap := image.Rect(x, y, x+mode.Width, y+mode.Height).Intersect(w.bounds())
		if area := overlap.Dx() * overlap.Dy(); area > most {
			best, bestMode = monitor, mode
			most = area
		}
	}
	return best, bestMode
}
