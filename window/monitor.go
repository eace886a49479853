package window

import (
	"fmt"
	"image"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// A Monitor is one of the screens that are plugged in.
type Monitor struct {
	Number int // from 1, which is the primary one
	Name   string
	Size   image.Point // as the system counts it
	Rate   float64     // in Hz, rounded; zero if it is not known
}

// String describes the monitor for a menu, as in "2: HDMI-1 (1920x1080)".
func (m Monitor) String() string {
	return fmt.Sprintf("%d: %s (%dx%d)", m.Number, m.Name, m.Size.X, m.Size.Y)
}

// Monitors asks the system for its monitors, so call it when a menu opens and not in every frame.
func (w *Window) Monitors() []Monitor {
	w.handle()
	return listMonitors()
}

func listMonitors() (all []Monitor) {
	for i, monitor := range glfw.GetMonitors() {
		described := Monitor{Number: i + 1, Name: monitor.GetName()}
		if mode := monitor.GetVideoMode(); mode != nil {
			described.Size = image.Pt(mode.Width, mode.Height)
			described.Rate = rateOf(mode)
		}
		all = append(all, described)
	}
	return all
}

// Monitor returns the number of the one that holds most of the window, or zero if there is none.
func (w *Window) Monitor() int { return w.monitorNumber }

// SetMonitor moves the window to the middle of a monitor, or has it fill that one if it is fullscreen.
// Wayland lets no window move itself, so there it only chooses the monitor for fullscreen.
func (w *Window) SetMonitor(number int) error {
	handle := w.handle()
	monitor, mode, err := numberedMonitor(number)
	if err != nil {
		return err
	}
	switch {
	case onWayland:
		w.chosenMonitor = number
	case number == w.monitorNumber:
		return nil
	case w.fullscreen:
		w.windowed = centredOn(monitor, w.windowed.Size())
	default:
		w.moveTo(centredOn(monitor, w.ordinary.Size()).Min)
	}
	if w.fullscreen {
		_ = attempt(func() { handle.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate) })
		w.interval = unknownInterval
	}
	w.findMonitor()
	return nil
}

func (w *Window) moveTo(place image.Point) {
	maximised := w.maximised // such a window cannot be moved
	if maximised {
		w.glfw.Restore()
	}
	w.glfw.SetPos(place.X, place.Y)
	if maximised {
		w.glfw.Maximize()
	}
	w.place = place // X11 says so later, and a switch to fullscreen may come first
}

// numberedMonitor lists those that there are, if that is not one of them.
func numberedMonitor(number int) (*glfw.Monitor, *glfw.VidMode, error) {
	monitors := glfw.GetMonitors()
	if number >= 1 && number <= len(monitors) {
		monitor := monitors[number-1]
		if mode := monitor.GetVideoMode(); mode != nil {
			return monitor, mode, nil
		}
	}
	var choices []string
	for _, monitor := range listMonitors() {
		choices = append(choices, monitor.String())
	}
	if len(choices) == 0 {
		return nil, nil, fmt.Errorf("there is no monitor %d, nor any other: plug one in", number)
	}
	return nil, nil, fmt.Errorf("there is no monitor %d: choose from %s", number, strings.Join(choices, ", "))
}

// centredOn returns a place in the middle of what task bars leave free. One that is too large keeps its top in view.
func centredOn(monitor *glfw.Monitor, size image.Point) image.Rectangle {
	x, y, width, height := monitor.GetWorkarea()
	spare := atLeast(image.Pt(width, height).Sub(size), image.Point{})
	corner := image.Pt(x, y).Add(spare.Div(2))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}
