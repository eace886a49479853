package engine

import (
	"image"

	"github.com/takt-engine/takt/window"
)

// A watchedWindow stays as the user left it, while ticks that once resized it are run again.
type watchedWindow struct {
	*window.Window
	steady  bool
	resizes image.Point // to what the new build asks for, if that is not what the last did
}

func (w *watchedWindow) SetSize(width, height int) error {
	if w.steady {
		return window.CheckSize(width, height)
	}
	return w.Window.SetSize(width, height)
}

func (w *watchedWindow) SetFullscreen(on bool) {
	if !w.steady {
		w.Window.SetFullscreen(on)
	}
}

func (w *watchedWindow) SetMonitor(number int) error {
	if w.steady {
		return nil
	}
	return w.Window.SetMonitor(number)
}

func (w *watchedWindow) CaptureCursor(captured bool) {
	if !w.steady {
		w.Window.CaptureCursor(captured)
	}
}
