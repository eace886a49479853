package tweak_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
)

// A witness adds up the mouse input that one of a game's functions has seen.
type witness struct {
	presses, releases int
	move, wheel       mgl32.Vec2
}

var watched = input.Action{input.MouseLeft, input.MouseRight, input.KeyF4}

func (w *witness) see(t *engine.Tick) {
	w.presses += t.Input.Presses(watched...)
	if t.Input.Released(watched...) {
		w.releases++
	}
	w.move = w.move.Add(t.Input.Move())
	w.wheel = w.wheel.Add(t.Input.Wheel())
}

func TestWhatThePanelUsesDoesNotReachTheGame(t *testing.T) {
	s := defaults()
	var update, frame witness
	var cursor mgl32.Vec2
	h := start(t, engine.Game{Start: hook(s.declare), Frame: hook(frame.see), Update: hook(func(t *engine.Tick) {
		update.see(t)
		cursor = t.Cursor
	})})
	h.MoveCursor(along(0, 0.5))
	h.tap(input.MouseRight)
	h.Send(input.Event{Kind: input.Tapped, Button: input.MouseLeft})
	h.turnWheel(along(0, 0.5), 1)
	expect(t, "the speed", s.speed, 450)
	h.drag(along(0, 0.5), elsewhere)
	expect(t, "Update", update, witness{})
	expect(t, "Frame", frame, witness{})

	h.tap(input.MouseLeft)
	h.Run(1)
	expect(t, "after a click beside the panel", update, witness{presses: 1, releases: 1})
	expect(t, "the cursor", cursor, elsewhere)
}

func TestADragThatBeganOutsideStaysTheGames(t *testing.T) {
	s := defaults()
	var update witness
	h := start(t, engine.Game{Start: hook(s.declare), Update: hook(update.see)})
	h.MoveCursor(elsewhere)
	h.Press(input.MouseRight)
	h.drag(along(0, 0.5), along(0, 0.75))
	h.turnWheel(along(0, 0.75), 1)
	h.Release(input.MouseRight)
	h.Run(1)
	want := witness{presses: 2, releases: 2, move: along(0, 0.75).Sub(elsewhere), wheel: mgl32.Vec2{0, 1}}
	expect(t, "Update", update, want)
	expect(t, "the settings", s, defaults())
}

func TestShowingThePanelFreesACapturedCursorUntilItIsHidden(t *testing.T) {
	s := defaults()
	var update witness
	var window engine.Window
	h := start(t, engine.Game{Update: hook(update.see), Start: hook(func(t *engine.Tick) {
		s.declare(t)
		window = t.Window
		window.CaptureCursor(true)
	})})
	expect(t, "captured with the panel shown", window.CursorCaptured(), false)
	h.MoveCursor(elsewhere)
	h.click(along(0, 0.5))
	expect(t, "the speed", s.speed, 450)

	h.tap(input.KeyF4)
	h.Send(input.Event{Kind: input.Recentred})
	h.MoveCursor(elsewhere)
	h.MoveCursor(elsewhere.Add(mgl32.Vec2{3, 0}))
	h.Run(1)
	expect(t, "captured with the panel hidden", window.CursorCaptured(), true)
	expect(t, "what turned the camera", update, witness{move: mgl32.Vec2{3, 0}})

	h.Tap(input.KeyF4)
	window.CaptureCursor(true)
	h.click(along(0, 0.9))
	expect(t, "the speed, once the game has captured it again", s.speed, 450)
	expect(t, "the presses", update.presses, 1)
}

// fumble queues a few random events, mostly on the panel.
func (h hand) fumble(random *rand.Rand, buttons []input.Button) {
	for range random.IntN(5) {
		b := buttons[random.IntN(len(buttons))]
		switch random.IntN(8) {
		case 0, 1:
			h.Press(b)
		case 2, 3:
			h.Release(b)
		case 4:
			h.Send(input.Event{Kind: input.Scrolled, XY: mgl32.Vec2{0, random.Float32() - 0.5}})
		default:
			to := mgl32.Vec2{280 + 360*random.Float32(), 260 * random.Float32()}
			if to.Sub(printGo).Len() < 40 {
				to = resetAll
			}
			h.MoveCursor(to)
		}
	}
}

func TestNoButtonIsLeftStuck(t *testing.T) {
	buttons := []input.Button{input.MouseLeft, input.MouseLeft, input.MouseRight, input.KeyLeftShift, input.KeyF4}
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		s := defaults()
		from := random.IntN(20) // so that buttons may be down when the first tweak comes
		var down bool
		h := start(t, engine.Game{Update: hook(func(t *engine.Tick) {
			if t.Count >= from {
				s.declare(t)
			}
			down = t.Input.Down(buttons...)
		})})
		for range 30 {
			h.fumble(random, buttons)
			h.Run(1)
		}
		h.Release(buttons...)
		h.Run(2)
		before := s
		h.MoveCursor(elsewhere)
		h.Run(1)
		if down || s != before {
			t.Fatalf("with all let go, one is down for the game (%t) or still drags (%t)", down, s != before)
		}
	}
}
