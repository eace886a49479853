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
	monitor, mode, err := numberedMonitor(w.chosenMonitor)
	if err != nil {
		monitor, mode, _ = numberedMonitor(w.locate())
	}
	w.awaitsFocus = false
	w.wantsFullscreen = on && !w.fullscreen && w.compositor.placing() // Poll comes back to it
	switch {
	case w.wantsFullscreen || on == w.fullscreen || on && monitor == nil:
		return
	case on:
		w.windowed = w.bounds()
		w.liftFixedSize()
		_ = attempt(func() { handle.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate) })
	default:
		old := w.windowed
		_ = attempt(func() { handle.SetMonitor(nil, old.Min.X, old.Min.Y, old.Dx(), old.Dy(), 0) })
		w.limitSize(old.Size())
	}
	w.interval = unknownInterval // some drivers forget it here
	w.findMonitor()
}

// owesFullscreen reports whether a switch that was put off is to be tried now.
func (w *Window) owesFullscreen() bool { return w.wantsFullscreen && (w.focused || !w.awaitsFocus) }

func (w *Window) bounds() image.Rectangle {
	return image.Rectangle{Min: w.place, Max: w.place.Add(w.units)}
}

// findMonitor catches up after a move, and after a monitor is unplugged, which ends fullscreen.
func (w *Window) findMonitor() {
	w.fullscreen = w.glfw.GetMonitor() != nil
	w.notePlace()
	w.rate = 0
	w.monitorNumber = w.locate()
	if _, mode, err := numberedMonitor(w.monitorNumber); err == nil {
		w.rate = rateOf(mode)
	}
}

func rateOf(mode *glfw.VidMode) float64 {
	if mode.RefreshRate <= 1 { // to Windows, 1 means "the default"
		return 0
	}
	return float64(mode.RefreshRate)
}

// locate returns the number of the monitor that the window fills, or else overlaps most: GLFW names none for a
// windowed window. On Wayland a window has no place, so it is the one that the compositor names.
func (w *Window) locate() (number int) {
	filled := w.glfw.GetMonitor()
	most := -1
	for i, monitor := range glfw.GetMonitors() {
		mode := monitor.GetVideoMode()
		if mode == nil {
			continue
		}
		fills := filled != nil && *filled == *monitor && !onWayland
		if fills || w.compositor.showsOn(monitor) {
			return i + 1
		}
		x, y := monitor.GetPos()
		overlap := image.Rect(x, y, x+mode.Width, y+mode.Height).Intersect(w.bounds())
		if area := overlap.Dx() * overlap.Dy(); area > most {
			number = i + 1
			most = area
		}
	}
	return number
}
