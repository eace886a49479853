package engine

import "github.com/takt-engine/takt/input"

// Shortcuts is the buttons that the engine acts on in any game. The game sees their presses too.
// An empty action turns that one off.
type Shortcuts struct {
	Overlay    input.Action // shows or hides the frame timing: F3 at first
	Fullscreen input.Action // fills the screen, or goes back to a window: F11 at first
}

func usualShortcuts() Shortcuts {
	return Shortcuts{Overlay: input.Action{input.KeyF3}, Fullscreen: input.Action{input.KeyF11}}
}

// replayShortcuts serve while a replay is watched, since the game then has no use for any key.
var replayShortcuts = usualShortcuts()

// Shortcuts returns those that are in force.
func (t *Tick) Shortcuts() Shortcuts { return t.session.shortcuts.Shortcuts }

// SetShortcuts moves the engine's keys, or turns them off, for the rest of the run. Whoever watches a replay
// still has F3 and F11.
func (t *Tick) SetShortcuts(shortcuts Shortcuts) { t.session.shortcuts.Shortcuts = shortcuts }

// Overlay reports whether the frame timing is on screen. It is not recorded, so a game's state should not
// depend on it.
func (t *Tick) Overlay() bool { return t.session.overlayShown }

// SetOverlay shows or hides the frame timing.
func (t *Tick) SetOverlay(shown bool) {
	s := t.session
	catchingUp := s.replaying() && s.tape.resumes // takt watch keeps it as the user left it
	if !catchingUp {
		s.overlayShown = shown
	}
}

// shortcutKeys has its own view of the input, which no pause, panel or replay comes before.
type shortcutKeys struct {
	Shortcuts
	keys input.State
}

// obeyShortcuts acts on those that a frame's events press.
func (s *Session) obeyShortcuts(events []input.Event, w Window) {
	shortcuts := s.shortcuts.Shortcuts
	if s.replaying() {
		shortcuts = replayShortcuts
	}
	keys := &s.shortcuts.keys
	keys.Clear()
	keys.Apply(events...)
	if keys.Presses(shortcuts.Overlay...)%2 == 1 {
		s.overlayShown = !s.overlayShown
	}
	if keys.Presses(shortcuts.Fullscreen...)%2 == 1 {
		w.SetFullscreen(!w.Fullscreen())
	}
}
