package window

import "github.com/go-gl/glfw/v3.3/glfw"

// Clipboard returns the text on the system's clipboard, or "" if it holds none. On Linux it waits for the
// program that the text was copied in.
func (w *Window) Clipboard() (text string) {
	w.handle()
	_ = attempt(func() { text = glfw.GetClipboardString() }) // to GLFW, no text is an error
	return text
}

// SetClipboard puts text on the system's clipboard. Wayland allows that only while the window has the focus.
func (w *Window) SetClipboard(text string) {
	w.handle()
	if onWayland && !w.focused { // GLFW would crash under a compositor with no input devices
		return
	}
	_ = attempt(func() { glfw.SetClipboardString(text) }) // on Windows, another program may be holding it
}
