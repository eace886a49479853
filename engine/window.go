package engine

import "github.com/takt-engine/takt/input"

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
}

// A host is a session's window, with what a game may reach only in a way that is recorded.
type host interface {
	Window
	Clipboard() string
	SetClipboard(text string)
}

// noWindow remembers what it is told.
type noWindow struct {
	fullscreen, noVSync, captured bool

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
