package window

import (
	"fmt"
	"image"
)

const maxIconSide = 1024

// Icon returns the picture that was given for the window, or nil.
func (w *Window) Icon() image.Image { return w.icon }

// SetIcon gives the window a picture of up to 1024 pixels a side, for its title bar and the task bar. Nil is the
// system's own. macOS and Wayland take an icon only from how the program is installed, so there it does nothing.
func (w *Window) SetIcon(icon image.Image) error {
	handle := w.handle()
	if err := checkIcon(icon); err != nil {
		return err
	}
	w.icon = icon
	var sizes []image.Image
	if icon != nil {
		sizes = append(sizes, icon)
	}
	_ = attempt(func() { handle.SetIcon(sizes) }) // Wayland refuses
	return nil
}

func checkIcon(icon image.Image) error {
	if icon == nil {
		return nil
	}
	return checkPicture("an icon", icon, maxIconSide)
}

func checkPicture(use string, picture image.Image, longestSide int) error {
	size := picture.Bounds().Size()
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > longestSide {
		const format = "a picture of %dx%d pixels cannot be %s: give each side from 1 to %d"
		return fmt.Errorf(format, size.X, size.Y, use, longestSide)
	}
	return nil
}
