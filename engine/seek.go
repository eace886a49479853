package engine

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
)

// seekPrecision hides that a tick is a whole number of nanoseconds: 120 ticks at 120 Hz are just short of a second.
const seekPrecision = time.Millisecond

// checkSeek reports why the recording cannot be started at that time.
func (t *tape) checkSeek(to time.Duration) error {
	switch {
	case to == 0:
		return nil
	case to < 0:
		return fmt.Errorf("cannot seek to %v: give a time from the recording's start", to)
	case t.reader == nil:
		return errors.New("there is no recording to seek in: give -replay FILE with -seek")
	}
	if length := t.reader.Length.Round(seekPrecision); to > length {
		return fmt.Errorf("cannot seek to %v in %s, which ends at %v", to, t.path, length)
	}
	return nil
}

// isBefore reports whether the ticks so far fall short of a game time.
func (t *tape) isBefore(at time.Duration) bool { return t.time.Round(seekPrecision) < at }

// seek runs the recording's ticks with no frames, for as long as there are any and it is told to go on.
func (s *Session) seek(goesOn func() bool) error {
	s.seeking = true
	defer func() { s.seeking = false }()

	// No game is ever ticked before its first Frame, and so it may rely on that.
	if err := s.input(nil); err != nil {
		return err
	}
	for !s.Replayed() && goesOn() {
		if err := s.update(0); err != nil {
			return err
		}
		forgetOldRequests(s.game.Scene)
	}
	s.loop.SetPaused(false) // the recording's ticks go on after one that paused
	return nil
}

// forgetOldRequests keeps a long seek from holding every asset that its ticks preload or release, as it would
// until a frame served them. Nothing is on the GPU yet, and what is drawn is uploaded anyway.
func forgetOldRequests(world *scene.Scene) {
	const kept = 256
	tables := &private.Of(world).Tables
	if count := len(tables.Requests); count > 2*kept {
		tables.Requests = slices.Delete(tables.Requests, 0, count-kept)
	}
}

// TakeOver ends a replay at the tick where it stands: from the next frame on, the input is that of
// [Session.Frame]. The buttons that the recording held are let go, and a recording that is being made goes on.
// If that leaves ticks unchecked, [Session.Close] says so in an error. Without a replay it does nothing.
func (s *Session) TakeOver() error {
	s.captureAsRecorded()
	return s.takeOver(&input.State{})
}

// takeOver is given what the player holds by then.
func (s *Session) takeOver(held *input.State) error {
	if !s.replaying() {
		return nil
	}
	if err := s.tape.takeOver(); err != nil {
		return err
	}
	s.tick.Replaying = false
	s.frame.Replaying = false
	s.loop.SetPaused(false)

	s.live.Apply(s.live.AppendCatchUp(nil, held)...)
	s.noteCapture()
	s.pending = s.pending[:0]
	s.sent = s.sent[:0]
	s.muted = true
	s.unmute()
	s.tweaks.takeOver()
	return nil
}

// captureAsRecorded has the cursor captured if it was where the replay stands, so that mouse look goes on.
func (s *Session) captureAsRecorded() {
	if s.replaying() && s.tape.ticks > 0 {
		s.frame.Window.CaptureCursor(s.ticked.Down(input.CursorCaptured))
	}
}
