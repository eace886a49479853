package window

import (
	"fmt"
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// sizeLimits is what the player may do to a window's size.
type sizeLimits struct {
	least image.Point // in logical pixels
	fixed bool
}

func checkMinSize(least image.Point) error {
	if min(least.X, least.Y) < 0 || max(least.X, least.Y) > maxSide {
		const format = "a window cannot have a MinSize of %dx%d: give each side from 0 to %d"
		return fmt.Errorf(format, least.X, least.Y, maxSide)
	}
	return nil
}

func atLeast(size, least image.Point) image.Point {
	return image.Pt(max(size.X, least.X), max(size.Y, least.Y))
}

// limitSize tells the system the limits of a window that has that size in its units.
func (w *Window) limitSize(size image.Point) {
	least := w.toUnits(w.limits.least)
	switch {
	case w.limits.fixed && onWayland: // there, GLFW's own way works only under libdecor
		w.glfw.SetSizeLimits(size.X, size.Y, size.X, size.Y)
	case least != image.Point{}:
		w.glfw.SetSizeLimits(least.X, least.Y, glfw.DontCare, glfw.DontCare)
	}
}

// liftFixedSize comes before fullscreen, which a Wayland compositor may deny to a window that has a largest size.
func (w *Window) liftFixedSize() {
	if w.limits.fixed && onWayland {
		w.glfw.SetSizeLimits(glfw.DontCare, glfw.DontCare, glfw.DontCare, glfw.DontCare)
		w.glfw.SetSize(w.units.X, w.units.Y) // libdecor sends limits only with a size
		w.compositor.commit()
	}
}
