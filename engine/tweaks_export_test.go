package engine

import (
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/devlink"
)

// StartRebuilt does with no window what a game does under takt watch, as far as its tweaks go.
func StartRebuilt(game Game, start devlink.Start) (*Session, error) {
	s, err := newSession(game.Config, start)
	if err != nil {
		return nil, err
	}
	s.window = windowSize{640, 400, 1}
	s.tweaks.restore(start.State)
	if err := s.start(game, &noWindow{}); err != nil || start.Resume == "" {
		return s, err
	}
	if err := s.seek(func() bool { return true }); err != nil {
		return s, err
	}
	return s, s.takeOver(&input.State{})
}

// KeptTweaks returns the State for the next StartRebuilt.
func (s *Session) KeptTweaks() []byte { return s.tweaks.keep() }

// UnsavedTweaks returns what would be printed at the end of the run.
func (s *Session) UnsavedTweaks() string { return s.tweaks.panel.Unsaved() }
