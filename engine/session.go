package engine

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/internal/devlink"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/scene"
)

// A Session is a running game without its window: it feeds the game input, ticks it, and records
// and replays it. [Run] hosts one on the desktop, and package enginetest in a test.
type Session struct {
	game      Game
	stages    []*render.Stage // the game's
	next      *nextGame
	bookmarks bookmarks
	loop      *loop.Loop
	tape      tape
	tweaks    tweakSlot
	sound     soundSlot

	host         host
	shortcuts    shortcutKeys
	overlayShown bool
	unrest       unrest

	tick, frame  Tick
	ticked, live input.State
	pending      []input.Event // for the next tick
	sent         []input.Event // by Tick.Send, for after those
	muted        bool          // events have been kept from the ticks, during a pause or a switch
	window       windowSize
	played       time.Duration // since the game's Start
	quit         bool          // the game has returned Quit
	completed    int           // the ticks of all its games that have run to their end
	inTick       bool          // Game.Update has been called, and has not returned
	inFrame      bool          // and so for Game.Frame
	seeking      bool          // ticks run outside any frame
}

// A windowSize is the logical width and height, and the pixel density, as a recording holds them.
type windowSize [3]float32

func (w windowSize) give(s *scene.Scene) { s.Resize(mgl32.Vec2{w[0], w[1]}, w[2]) }

// The streams of random numbers that one seed gives.
const (
	tickStream = iota
	frameStream
	loadStream
)

// NewSession starts a game with no display, in a view of the size that its Config gives.
// Only the Config's Loop, Seed, Record, Replay, Seek and NoReplayCheck apply.
func NewSession(game Game) (*Session, error) {
	s, err := newSession(game.Config, devlink.Start{})
	if err != nil {
		return nil, err
	}
	size := game.Config.Window.Size()
	s.window = windowSize{float32(size.X), float32(size.Y), 1}
	err = s.start(game, &noWindow{size: size, icon: game.Config.Window.Icon})
	if err == nil && game.Config.Seek > 0 {
		err = s.seek(func() bool { return s.tape.isBefore(game.Config.Seek) })
	}
	quitOnTime := s.quit && s.Replayed() // in the last tick, which it was sent to
	if err != nil && !quitOnTime {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func newSession(config Config, watch devlink.Start) (*Session, error) {
	if err := checkApart(config.recordingFiles()); err != nil {
		return nil, err
	}
	l, err := loop.New(config.Loop)
	if err != nil {
		return nil, err
	}
	s := &Session{loop: l, bookmarks: bookmarks{}}
	s.shortcuts.Shortcuts = usualShortcuts()
	s.overlayShown = config.Overlay
	s.tweaks = tweakSlot{session: s}
	s.sound = soundSlot{session: s, mixer: noSound{}}
	if err := s.tape.open(&config, watch); err != nil {
		return nil, err
	}
	return s, s.tape.checkSeek(config.Seek)
}

func (s *Session) start(game Game, w host) error {
	s.host = w
	header, err := s.tape.start(&game.Config, s.window)
	if err != nil {
		return err
	}
	s.tick = Tick{
		Input:     &s.ticked,
		Rand:      rand.New(rand.NewPCG(header.Seed, tickStream)),
		Replaying: s.replaying(),
		Loop:      s.loop,
		Window:    w,
		session:   s,
	}
	s.frame = s.tick
	s.frame.Input = &s.live
	s.frame.Rand = rand.New(rand.NewPCG(header.Seed, frameStream))
	s.next = &nextGame{Game: game}
	err = s.settle(s.switchGames(header.View))
	s.sound.mixer.Ready()
	return err
}

// settle has the state recorded or checked after the start or a tick, unless that failed.
func (s *Session) settle(err error) error {
	failed := err != nil && !s.quit
	if failed || !s.tape.compares() && !s.tape.writesSums {
		return err
	}
	if !s.seeking {
		defer s.loop.Span("checksum").End()
	}
	s.tape.sumUp(&s.game, err != nil)
	return err
}

func (s *Session) call(hook func(*Tick) error, t *Tick, dt time.Duration, window windowSize) error {
	t.Scene = s.game.Scene
	window.give(t.Scene)
	if hook == nil {
		return nil
	}
	t.Dt = float32(dt.Seconds())
	t.Time = s.played.Seconds()
	t.Count = s.tick.Count
	t.View = t.Scene.ScreenSize()
	t.Cursor = t.Scene.FromWindow(t.Input.Cursor())
	if t.Input.Down(input.CursorCaptured) {
		t.Cursor = t.View.Mul(0.5)
	}
	t.WorldCursor = t.Scene.ToWorld(t.Cursor)
	err := hook(t)
	s.quit = errors.Is(err, Quit)
	return err
}

// Game returns the game that is running now. Its Scene is not nil.
func (s *Session) Game() Game { return s.game }

// Loop returns the session's loop.
func (s *Session) Loop() *loop.Loop { return s.loop }

// Frame runs one frame of the loop with that input, and draws nothing.
func (s *Session) Frame(events ...input.Event) error {
	s.sound.played = s.sound.played[:0]
	return s.loop.Frame(&loop.Hooks{
		Input: func() error {
			s.obeyShortcuts(events, s.host)
			return s.input(events)
		},
		Update: s.update,
		Render: func(blend float32) error {
			private.Of(s.game.Scene).SetBlend(blend)
			return nil
		},
	})
}

// Draw has a renderer draw the game as it stands. It gives the frame the game's stages and cursor.
func (s *Session) Draw(renderer *render.Renderer, frame render.Frame) error {
	const density = 2 // its place in a windowSize
	s.window.give(s.game.Scene)
	frame.Cursor = s.live.Cursor().Mul(s.window[density])
	frame.Stages = s.stages
	return renderer.Draw(s.game.Scene, frame)
}

// input runs the per-frame hook, and queues the events for the next tick unless the game is paused.
func (s *Session) input(events []input.Event) error {
	events = s.tweaks.input(events)
	if s.replaying() {
		events = nil
		defer s.loop.SetPaused(false) // pauses are not recorded
	}
	wasPaused := s.loop.Paused()
	s.tape.clipboard.known = false // for a game that Frame starts
	s.live.Clear()
	s.live.Apply(events...)
	s.live.Elapse(s.loop.Elapsed())
	if s.live.Pressed(input.WindowClose) && !s.game.AskBeforeClose {
		return Quit
	}
	s.noteCapture()
	private.Of(s.game.Scene).BeginFrame()
	s.sound.mixer.BeginFrame()
	s.inFrame = true
	err := s.call(s.game.Frame, &s.frame, s.loop.Elapsed(), s.window)
	s.inFrame = false
	s.sound.mixer.EndFrame()
	if err != nil {
		return err
	}
	switching := s.next != nil // the press that caused that must not reach the next game too
	s.muted = s.muted || wasPaused || s.loop.Paused() || switching
	if s.muted && !switching {
		s.tickForClose()
	}
	if !s.muted {
		for _, e := range events {
			s.pending = input.Append(s.pending, e)
		}
	} else if !s.loop.Paused() {
		s.unmute()
	}
	return s.switchGames(s.window)
}

// noteCapture turns a change in whether the cursor is captured into an event.
func (s *Session) noteCapture() {
	captured := s.frame.Window.CursorCaptured()
	if captured == s.live.Down(input.CursorCaptured) {
		return
	}
	change := input.Event{Kind: input.Held, Button: input.CursorCaptured, Value: float32(oneIf(captured))}
	s.live.Apply(change)
	s.pending = append(s.pending, change)
}

func (s *Session) unmute() {
	if s.muted {
		expected := s.ticked
		expected.Apply(s.pending...)
		s.pending = expected.AppendCatchUp(s.pending, &s.live)
		s.muted = false
	}
}

// update runs one tick, with the live input or the recording's.
func (s *Session) update(dt time.Duration) error {
	if s.Replayed() {
		return nil
	}
	s.unmute() // for a single step
	world := s.game.Scene
	s.pending = append(s.pending, s.sent...)
	t, err := s.tape.next(world, s.loop, recording.Tick{Dt: dt, View: s.window, Events: s.pending})
	if err != nil {
		return err
	}
	s.ticked.Apply(t.Events...)
	s.ticked.Elapse(t.Dt)
	s.pending = s.pending[:0]
	s.sent = s.sent[:0]

	windowSize(t.View).give(world)
	private.Of(world).PlaceFollowers()
	s.tape.begin(world)
	world.BeginTick()
	s.sound.beginTick()
	s.inTick = true
	err = s.call(s.game.Update, &s.tick, t.Dt, t.View)
	s.inTick = false
	world.EndTick(float32(t.Dt.Seconds()))
	s.tape.end(world)

	s.ticked.Clear()
	s.played += t.Dt
	s.tick.Count++
	if err == nil {
		err = s.switchGames(t.View)
	}
	s.sound.endTick()
	if err := s.settle(err); err != nil {
		return err
	}
	s.completed++
	return nil
}

func (s *Session) replaying() bool { return s.tape.reader != nil }

// Replayed reports whether a recording has been played to its end.
func (s *Session) Replayed() bool { return s.replaying() && !s.tape.reader.More() }

// CutOff reports whether the recording that is played lacks its end, as that of a killed run does.
func (s *Session) CutOff() bool { return s.replaying() && s.tape.reader.CutOff }

// Close ends any sound, and completes a recording. After a replay that did not match its recording, it returns
// an error that wraps [ErrDiverged], and says at which tick and in what.
func (s *Session) Close() error {
	defer s.sound.mixer.Close()
	return s.tape.close(s.quit)
}
