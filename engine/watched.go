package engine

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"slices"

	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/devlink"
	"github.com/takt-engine/takt/window"
)

// A watch is the game's side of takt watch. Package devlink has the contract between the two.
type watch struct {
	link    *devlink.Link
	kept    keptState // by the last game, and then by this one
	saved   []byte    // what the tool was last given
	window  watchedWindow
	rejoins bool // the last game was in the user's own replay, and this one goes on with that
	skipped int  // the ticks that ran before the first frame
	playing bool // the tool has been told so
}

// keptState is what passes from one build of a game to the next, beside the recording.
type keptState struct {
	Desk   deskState
	Tweaks []byte
}

// deskState is the part of it that can be looked at in every frame.
type deskState struct {
	AskedSize  image.Point // by the game's Config: a build that asks for another gets that
	Place      window.Place
	Fullscreen bool
	Overlay    bool

	// These belong to the play, and do not outlast a fresh start.
	Captured bool
	Paused   bool
	Speed    float64 // zero unless Game.Frame set it: the ticks set theirs again, as the new code has it
	Replay   replayState
}

// replayState is how the user's own replay was being played. It is zero once that has been taken over.
type replayState struct {
	Running   bool
	Paused    bool
	Doublings int
}

// openWatch returns nil unless takt watch has started the program. It sets config to what the last game left.
func openWatch(config *Config) (*watch, error) {
	link, err := devlink.Open()
	if link == nil {
		return nil, err
	}
	w := &watch{link: link}
	config.Dev = true
	config.NoReplayCheck = true // the code is being changed

	desk := &w.kept.Desk
	if err := json.Unmarshal(link.Start.State, &w.kept); err == nil { // the first game has none
		config.Overlay = desk.Overlay
		config.Window.Fullscreen = desk.Fullscreen
		config.Window.Place = desk.Place
		config.Window.Place.Unfocused = desk.Place.Unfocused || link.Start.AfterDeath
		if size := config.Window.Size(); size != desk.AskedSize {
			w.window.resizes = size
		}
	}
	desk.AskedSize = config.Window.Size()
	if link.Start.Resume == "" {
		desk.Captured = false
		desk.Paused = false
		desk.Speed = 0
		desk.Replay = replayState{}
		return w, nil
	}
	w.rejoins = desk.Replay.Running
	config.Seek = 0
	if !w.rejoins {
		config.Replay = ""
	}
	return w, nil
}

func (w *watch) start() devlink.Start {
	if w == nil {
		return devlink.Start{}
	}
	start := w.link.Start
	if w.rejoins {
		start.Resume = "" // the user's recording has the same ticks, and those to come
	}
	return start
}

// catchesUp reports whether the game is to be brought to the tick where the last one was.
func (w *watch) catchesUp() bool { return w != nil && w.link.Start.Resume != "" }

func (w *watch) askAfresh() {
	if w != nil {
		w.link.AskAfresh()
	}
}

// isOver reports whether the tool has told the game to end.
func (w *watch) isOver() bool {
	if w == nil {
		return false
	}
	select {
	case <-w.link.Done():
		return true
	default:
		return false
	}
}

// isReplaced reports whether it has, and has another build to start.
func (w *watch) isReplaced() bool { return w.isOver() && w.link.Replaced() }

// playWatched is play under takt watch, where a failure is shown and not returned.
func (d *desktop) playWatched(ctx context.Context, game Game) stopCause {
	w := d.watch
	go func() {
		select {
		case <-w.link.Done():
			d.stop()
		case <-ctx.Done():
		}
	}()
	w.window.Window = d.window
	if size := w.window.resizes; size != (image.Point{}) {
		_ = d.window.SetSize(size.X, size.Y) // the Config has been checked
	}
	w.window.steady = w.catchesUp()
	d.session.tweaks.restore(w.kept.Tweaks)

	var cause stopCause
	fault := guard(func() (err error) {
		cause, err = d.play(ctx, game, &w.window)
		return err
	})
	if cause == gameQuit && d.session.replaying() {
		fault = errQuitInReplay
		if d.session.tape.resumes {
			fault = errQuitEarly
		}
	}
	if fault != nil {
		cause = halted
		d.halt(ctx, fault)
	}

	d.saveState()
	switch {
	case !w.isOver():
		w.link.Finished()
	case cause != halted:
		cause = replaced
	}
	return cause
}

// resume plays the play so far again, and gives the player the controls: of the game, or of the replay.
func (d *desktop) resume(ctx context.Context) error {
	s, w := d.session, d.watch
	if err := d.seek(ctx, func() bool { return s.tape.ticks < w.link.Start.Ticks }); err != nil {
		return err
	}
	w.window.steady = false
	desk := &w.kept.Desk
	d.window.CaptureCursor(desk.Captured)
	if w.rejoins {
		d.remote.restore(desk.Replay)
		return nil
	}
	if err := s.takeOver(&d.remote.keys); err != nil {
		return err
	}
	s.loop.SetPaused(desk.Paused)
	if desk.Speed == 0 {
		return nil
	}
	return s.loop.SetSpeed(desk.Speed)
}

// inputWatched is [Session.input], and keeps the tool and the banner up to date.
func (d *desktop) inputWatched(events []input.Event) error {
	s, w := d.session, d.watch
	if d.recorder.Len() == 0 {
		w.skipped = s.completed
	} else if !w.playing {
		w.playing = true
		w.link.Playing(w.skipped)
	}
	d.overlay.watch.message = w.link.Message()

	before := w.kept.Desk
	desk := &w.kept.Desk
	speed := s.loop.Speed()
	if err := s.input(events); err != nil {
		return err
	}
	if s.loop.Speed() != speed {
		desk.Speed = s.loop.Speed()
	} else if speed != desk.Speed { // a tick has set another since
		desk.Speed = 0
	}
	desk.Paused = s.loop.Paused()
	desk.Captured = d.window.CursorCaptured()
	desk.Replay = d.remote.state()
	d.noteWindow()

	// A tweak changes by a click or a drag, which ends in a release.
	released := slices.ContainsFunc(events, func(e input.Event) bool { return e == input.Release(e.Button) })
	if *desk != before || released {
		d.saveState()
	}
	return nil
}

func (d *desktop) noteWindow() {
	desk := &d.watch.kept.Desk
	desk.Place = d.window.Place()
	desk.Fullscreen = d.window.Fullscreen()
	desk.Overlay = d.session.overlayShown
}

// saveState gives the tool what the next game is to keep, if that is news.
func (d *desktop) saveState() {
	w := d.watch
	d.noteWindow()
	w.kept.Tweaks = d.session.tweaks.keep()
	state, _ := json.Marshal(w.kept) // all of it has a form in JSON
	if !bytes.Equal(state, w.saved) {
		w.saved = state
		w.link.SaveState(state)
	}
}
