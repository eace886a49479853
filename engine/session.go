package engine

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/scene"
)

// A Session is a running game without its window: it feeds the game input, ticks it, and records
// and replays it. [Run] is built on one, and so is package enginetest.
type Session struct {
	game Game
	next *Game
	loop *loop.Loop
	tape tape

	tick, frame  Tick
	ticked, live input.State
	pending      []input.Event // for the next tick
	muted        bool          // events have been kept from the ticks, during a pause
	view         [3]float32
	played       time.Duration // since the game's Start
}

// NewSession starts a game with no display, in a view of the size that its Config gives.
// Only the Config's Loop, Seed, Record and Replay apply.
func NewSession(game Game) (*Session, error) {
	s, err := newSession(game.Config)
	if err != nil {
		return nil, err
	}
	size := game.Config.Window.Size()
	s.view = [3]float32{float32(size.X), float32(size.Y), 1}
	if err := s.start(game, &noWindow{}); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func newSession(config Config) (*Session, error) {
	s := &Session{}
	var err error
	if s.loop, err = loop.New(config.Loop); err == nil && config.Replay != "" {
		s.tape.reader, err = recording.Open(config.Replay)
	}
	return s, err
}

func (s *Session) start(game Game, w Window) error {
	header, err := s.tape.start(&game.Config, s.view)
	if err != nil {
		return err
	}
	s.tick = Tick{Input: &s.ticked, Rand: rand.New(rand.NewPCG(header.Seed, 0)), Loop: s.loop, Window: w, session: s}
	s.frame = s.tick
	s.frame.Input, s.frame.Rand = &s.live, rand.New(rand.NewPCG(header.Seed, 1))
	s.next = &game
	return s.switchGames(header.View)
}

// switchGames starts the game that was asked for, if any, and any that its Start asks for.
func (s *Session) switchGames(view [3]float32) error {
	for s.next != nil {
		s.game, s.next = *s.next, nil
		if s.game.Scene == nil {
			s.game.Scene = scene.New()
		}
		s.played, s.tick.Count = 0, 0
		if err := s.call(s.game.Start, &s.tick, 0, view); err != nil {
			return err
		}
		s.tape.look = lookOf(s.game.Scene)
	}
	return nil
}

func (s *Session) call(hook func(*Tick) error, t *Tick, dt time.Duration, view [3]float32) error {
	t.Scene = s.game.Scene
	t.Scene.Resize(mgl32.Vec2{view[0], view[1]}, view[2])
	if hook == nil {
		return nil
	}
	t.Dt, t.Time, t.Count = float32(dt.Seconds()), s.played.Seconds(), s.tick.Count
	t.View, t.Cursor = t.Scene.View(), t.Scene.FromWindow(t.Input.Cursor())
	if t.Input.Down(input.CursorCaptured) {
		t.Cursor = t.View.Mul(0.5)
	}
	t.WorldCursor = t.Scene.ToWorld(t.Cursor)
	return hook(t)
}

// Game returns the game that is running now. Its Scene is not nil.
func (s *Session) Game() Game { return s.game }

// Loop returns the session's loop.
func (s *Session) Loop() *loop.Loop { return s.loop }

// Frame runs one frame of the loop with that input, and draws nothing.
func (s *Session) Frame(events ...input.Event) error {
	return s.loop.Frame(&loop.Hooks{Input: func() error { return s.input(events) }, Update: s.update})
}

// input runs the per-frame hook, and queues the events for the next tick unless the game is paused.
func (s *Session) input(events []input.Event) error {
	replaying := s.tape.reader != nil
	if replaying {
		events = nil
		defer s.loop.SetPaused(false) // pauses are not recorded
	}
	wasPaused := s.loop.Paused()
	s.live.Clear()
	s.live.Apply(events...)
	if captured := s.frame.Window.CursorCaptured(); captured != s.live.Down(input.CursorCaptured) {
		change := input.Event{Kind: input.Held, Button: input.CursorCaptured}
		if captured {
			change.Value = 1
		}
		s.live.Apply(change)
		s.pending = append(s.pending, change)
	}
	if err := s.call(s.game.Frame, &s.frame, s.loop.Elapsed(), s.view); err != nil {
		return err
	}
	if s.muted = s.muted || wasPaused || s.loop.Paused(); !s.muted {
		for _, e := range events {
			s.pending = input.Append(s.pending, e)
		}
	} else if !s.loop.Paused() {
		s.unmute()
	}
	return s.switchGames(s.view)
}

func (s *Session) unmute() {
	if s.muted {
		expected := s.ticked
		expected.Apply(s.pending...)
		s.pending, s.muted = expected.AppendCatchUp(s.pending, &s.live), false
	}
}

// update runs one tick, with the live input or the recording's.
func (s *Session) update(dt time.Duration) error {
	if s.Replayed() {
		return nil
	}
	s.unmute() // for a single step
	world := s.game.Scene
	t := s.tape.next(world, s.loop, recording.Tick{Dt: dt, View: s.view, Events: s.pending})
	s.ticked.Apply(t.Events...)
	s.pending = s.pending[:0]

	world.BeginTick()
	err := s.call(s.game.Update, &s.tick, t.Dt, t.View)
	world.EndTick(float32(t.Dt.Seconds()))

	s.ticked.Clear()
	s.played += t.Dt
	s.tick.Count++
	if s.tape.look = lookOf(world); err != nil {
		return err
	}
	return s.switchGames(t.View)
}

// Replayed reports whether a recording has been played to its end.
func (s *Session) Replayed() bool { return s.tape.reader != nil && !s.tape.reader.More() }

// Close completes a recording. After a replay that did not match its recording, it returns an error
// that wraps [ErrDiverged] and says where.
func (s *Session) Close() error { return s.tape.close(s.game.Scene) }
