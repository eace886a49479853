package window

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// A Place is where a window is on the desktop. Give it to [Config] to open another there.
type Place struct {
	// Bounds is without the frame, and in the system's own units. Wayland tells and takes only its size.
	Bounds    image.Rectangle
	Maximised bool
	// Unfocused says that the keyboard goes to another window. It stays there if the system allows, and a window
	// that is to open fullscreen waits with that until it is given the focus.
	Unfocused bool
}

// Place returns where the window is, or where it goes back to if it is fullscreen, maximised or minimised.
func (w *Window) Place() Place {
	bounds := w.ordinary
	if w.fullscreen {
		bounds = w.windowed
	}
	return Place{Bounds: bounds, Maximised: w.maximised, Unfocused: !w.focused}
}

// notePlace is called whenever the window has moved. Windows moves one that is minimised far away.
func (w *Window) notePlace() {
	if w.ordinary.Empty() || !w.minimised && !w.maximised && !w.bounds().Empty() {
		w.ordinary = w.bounds()
	}
}

func (p Place) isSet() bool { return !p.Bounds.Empty() }

// show puts a hidden window in the place, so that it is never seen in another.
func (p Place) show(handle *glfw.Window) {
	_ = attempt(func() { handle.SetPos(p.Bounds.Min.X, p.Bounds.Min.Y) }) // Wayland has no say in it
	// It may have been scaled to its monitor when it was made.
	handle.SetSize(p.Bounds.Dx(), p.Bounds.Dy())
	if p.Unfocused {
		handle.SetAttrib(glfw.FocusOnShow, glfw.False)
		declineFocus(handle)
	}
	_ = attempt(handle.Show) // nor in the focus
	if p.Maximised {
		handle.Maximize()
	}
}
