// Package enginetest runs a game in a test.
//
//	func TestMain(m *testing.M) { enginetest.Main(m) }
//
//	func TestHeroWalks(t *testing.T) {
//		world := NewWorld()
//		play := enginetest.Start(t, world.Game())
//		play.Press(input.KeyRight)
//		play.Run(60)
//		if world.HeroX() < 100 {
//			t.Error("the hero did not walk")
//		}
//		play.Golden("testdata/walked.png")
//	}
//
// Scripted input and replays need no display, and no TestMain. Pictures are drawn in a hidden
// window, on Xvfb if there is no display.
package enginetest

import (
	"cmp"
	"errors"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
	"github.com/takt-engine/takt/scene"
)

// What a Player starts with.
const (
	defaultTickRate  = 60
	defaultTolerance = 8
	defaultStrays    = 0.002
	defaultPatch     = 4
)

// A Player plays one game for a test, a tick each frame, as fast as it can. An error from the game
// fails the test.
type Player struct {
	// Tolerance is by how much a channel of a pixel may differ from a golden image. Strays is the
	// share of pixels that may differ by more, alone or along an edge, since drivers do not agree there.
	Tolerance int
	Strays    float64
	// Patch is how many such pixels, close together and along no edge, are a change however large the picture.
	Patch int

	// AllowOtherRounding lets a replay differ if it was recorded on another kind of processor, which
	// rounds differently. The test's own checks then decide.
	AllowOtherRounding bool

	t       testing.TB
	config  engine.Config
	session *engine.Session
	events  []input.Event
	quit    bool
	closed  bool
	easel   easel
	played  []engine.PlayedSound
}

// Start starts a game, which ends with the test. Its Config gives the size, tick rate and seed.
func Start(t testing.TB, game engine.Game) *Player {
	t.Helper()
	pacing := &game.Config.Loop
	pacing.Style = loop.Simple
	pacing.Clock = &simulate.Clock{}
	pacing.FrameCap = cmp.Or(pacing.TickRate, defaultTickRate)
	session, err := engine.NewSession(game)
	if err != nil {
		t.Fatal(err)
	}

	p := &Player{
		Tolerance: defaultTolerance,
		Strays:    defaultStrays,
		Patch:     defaultPatch,
		t:         t,
		config:    game.Config,
		session:   session,
	}
	p.noteSounds()
	t.Cleanup(p.cleanUp)
	return p
}

// cleanUp ends the game, after it has played what is left of a replay that is checked.
func (p *Player) cleanUp() {
	p.t.Helper()
	p.easel.close()
	defer p.close()
	if p.checksReplay() && !p.t.Failed() {
		p.playRest()
	}
}

// Replay is [Start] with a recording in place of scripted input. The test fails if the game does not
// go as it was recorded, or quits before the recording ends. What the test leaves unplayed is
// played when it ends.
func Replay(t testing.TB, game engine.Game, path string) *Player {
	t.Helper()
	game.Config.Replay = path
	p := Start(t, game)
	if p.session.CutOff() && p.checksReplay() {
		t.Errorf("%s is cut off: restore it from a copy, or replay it with -record to accept what there is", path)
	}
	return p
}

// ReplayInput is [Replay] for a test that only wants the input, and makes its own checks.
func ReplayInput(t testing.TB, game engine.Game, path string) *Player {
	t.Helper()
	game.Config.NoReplayCheck = true
	return Replay(t, game, path)
}

func (p *Player) checksReplay() bool { return p.config.Replay != "" && !p.config.NoReplayCheck }

// close completes any recording, and reports the verdict on a replay.
func (p *Player) close() {
	p.t.Helper()
	if p.closed {
		return
	}
	p.closed = true

	err := p.session.Close()
	switch {
	case errors.Is(err, engine.ErrOtherProcessor) && p.AllowOtherRounding:
		p.t.Log(err)
	case errors.Is(err, engine.ErrDiverged):
		const advice = "If that is meant, record it anew. " +
			"For a test that only wants the input, use enginetest.ReplayInput."
		p.t.Errorf("%v\n%s", err, advice)
	case err != nil:
		p.t.Errorf("%v", err)
	}
}

// Send queues events for the next frame.
func (p *Player) Send(events ...input.Event) { p.events = append(p.events, events...) }

// Press holds buttons down until they are released.
func (p *Player) Press(buttons ...input.Button) {
	for _, b := range buttons {
		p.Send(input.Press(b))
	}
}

// Release lets buttons go.
func (p *Player) Release(buttons ...input.Button) {
	for _, b := range buttons {
		p.Send(input.Release(b))
	}
}

// Tap presses buttons, runs one frame and releases them.
func (p *Player) Tap(buttons ...input.Button) {
	p.t.Helper()
	p.Press(buttons...)
	p.Run(1)
	p.Release(buttons...)
}

// MoveCursor moves the cursor to a point of the window.
func (p *Player) MoveCursor(to mgl32.Vec2) { p.Send(input.Event{Kind: input.Moved, XY: to}) }

// Type types text. It presses no keys.
func (p *Player) Type(text string) {
	for _, char := range text {
		p.Send(input.Event{Kind: input.Typed, Rune: char})
	}
}

// Drop drops files on the window.
func (p *Player) Drop(paths ...string) {
	for _, path := range paths {
		p.Send(input.Event{Kind: input.Dropped, Path: path})
	}
}

// CloseWindow asks to close the window. The next frame ends the game, unless that has AskBeforeClose.
func (p *Player) CloseWindow() { p.Send(input.Event{Kind: input.Tapped, Button: input.WindowClose}) }

// Clipboard returns what the game has copied. A test has a clipboard of its own, which starts empty.
func (p *Player) Clipboard() string { return p.session.Clipboard() }

// SetClipboard puts text there for the game to paste.
func (p *Player) SetClipboard(text string) { p.session.SetClipboard(text) }

// Run runs that many frames, each of one tick unless the game is paused. It stops early if the
// game quits or a recording ends.
func (p *Player) Run(frames int) {
	p.t.Helper()
	for ; frames > 0 && !p.Done(); frames-- {
		err := p.session.Frame(p.events...)
		p.events = p.events[:0]
		p.noteSounds()
		p.quit = err != nil
		if err != nil && !errors.Is(err, engine.Quit) {
			p.t.Fatal(err)
		}
	}
}

// TakeOver ends a replay where it stands, and lets go of the buttons that it held. Scripted input goes on
// from there. To leave a part of the recording unplayed, start it with [ReplayInput].
func (p *Player) TakeOver() {
	p.t.Helper()
	if err := p.session.TakeOver(); err != nil {
		p.t.Fatal(err)
	}
	p.config.Replay = ""
}

// Finish plays the rest of a recording, and fails the test if the replay has differed from it.
func (p *Player) Finish() {
	p.t.Helper()
	if p.config.Replay == "" {
		p.t.Fatal("enginetest: Finish needs a recording: start the game with Replay")
	}
	p.playRest()
	p.close()
}

func (p *Player) playRest() {
	p.t.Helper()
	for !p.Done() {
		p.Run(1)
	}
}

// Done reports whether the game has quit or its recording has ended.
func (p *Player) Done() bool { return p.quit || p.session.Replayed() }

// Scene returns the scene of the game that is running now.
func (p *Player) Scene() *scene.Scene { return p.session.Game().Scene }

// Loop returns the game's loop.
func (p *Player) Loop() *loop.Loop { return p.session.Loop() }
