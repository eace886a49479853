package engine

import (
	"fmt"
	"image"

	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/window"
)

// Window is the part of a *window.Window that a game may use. With no display it does nothing.
// What it reports is not recorded, so a game's state should not depend on it.
type Window interface {
	SetTitle(title string)
	SetSize(width, height int) error
	Fullscreen() bool
	SetFullscreen(on bool)
	VSync() bool
	SetVSync(on bool)
	CursorCaptured() bool
	CaptureCursor(captured bool)
	Focused() bool
	Label(b input.Button) string

	Icon() image.Image
	SetIcon(icon image.Image) error
	Cursor() window.Cursor
	SetCursor(cursor window.Cursor)
	Monitors() []window.Monitor
	Monitor() int
	SetMonitor(number int) error
	PadName(pad int) string
	AddPadMappings(mappings input.PadMappings)
}

// A host is a session's window, with what a game may reach only in a way that is recorded.
type host interface {
	Window
	Clipboard() string
	SetClipboard(text string)
}

// noWindow remembers what it is told. It stands on one monitor of its own size, and has no pads.
type noWindow struct {
	fullscreen, noVSync, captured bool

	size      image.Point
	icon      image.Image
	cursor    window.Cursor
	clipboard string
}

func (*noWindow) SetTitle(string)             {}
func (*noWindow) SetSize(_, _ int) error      { return nil }
func (w *noWindow) Fullscreen() bool          { return w.fullscreen }
func (w *noWindow) SetFullscreen(on bool)     { w.fullscreen = on }
func (w *noWindow) VSync() bool               { return !w.noVSync }
func (w *noWindow) SetVSync(on bool)          { w.noVSync = !on }
func (w *noWindow) CursorCaptured() bool      { return w.captured }
func (w *noWindow) CaptureCursor(on bool)     { w.captured = on }
func (*noWindow) Focused() bool               { return true }
func (*noWindow) Label(b input.Button) string { return b.String() }
func (w *noWindow) Clipboard() string         { return w.clipboard }
func (w *noWindow) SetClipboard(text string)  { w.clipboard = text }

func (w *noWindow) Icon() image.Image              { return w.icon }
func (w *noWindow) Cursor() window.Cursor          { return w.cursor }
func (w *noWindow) SetCursor(cursor window.Cursor) { w.cursor = cursor }
func (*noWindow) Monitor() int                     { return 1 }
func (*noWindow) PadName(int) string               { return "" }
func (*noWindow) AddPadMappings(input.PadMappings) {}

func (w *noWindow) SetIcon(icon image.Image) error {
	config := window.Config{Icon: icon}
	if err := config.Check(); err != nil {
		return err
	}
	w.icon = icon
	return nil
}

func (w *noWindow) Monitors() []window.Monitor {
	return []window.Monitor{{Number: 1, Name: "No display", Size: w.size}}
}

func (*noWindow) SetMonitor(number int) error {
	if number != 1 {
		return fmt.Errorf("there is no monitor %d: with no display, choose 1", number)
	}
	return nil
}
