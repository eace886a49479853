package engine

import "github.com/takt-engine/takt/input"

// closeTap is the player's wish to close the window, as a game with AskBeforeClose gets it.
var closeTap = input.Event{Kind: input.Tapped, Button: input.WindowClose}

// askToClose turns a wish to close the window into an event, if the game wants a say and can hear it.
func (d *desktop) askToClose(events []input.Event) []input.Event {
	hasSay := d.session.game.AskBeforeClose && !d.session.replaying()
	if !hasSay || !d.window.ShouldClose() {
		return events
	}
	d.window.KeepOpen()
	return append(events, closeTap)
}

// tickForClose has a paused game run one tick that sees the player's wish to close the window. A game that
// looks for it only in Update could otherwise not be closed.
func (s *Session) tickForClose() {
	if !s.live.Pressed(input.WindowClose) {
		return
	}
	s.sent = append(s.sent, closeTap)
	if s.loop.Paused() {
		s.loop.Step()
	}
}
