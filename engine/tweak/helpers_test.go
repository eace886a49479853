package tweak_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/window"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// The tests' window, which has room for thirteen rows.
var testWindow = window.Config{Width: 640, Height: 400}

// Places in that window.
var (
	elsewhere = mgl32.Vec2{50, 50}
	resetAll  = mgl32.Vec2{524, 26}
	printGo   = mgl32.Vec2{592, 26}
)

// along returns a point of a row's bar, from 0 at its left end to 1 at its right.
func along(row int, share float32) mgl32.Vec2 {
	return mgl32.Vec2{324 + 276*share, 55 + 26*float32(row)}
}

func undoOf(row int) mgl32.Vec2 { return along(row, 1).Add(mgl32.Vec2{13, 0}) }

// A hand plays a game whose panel is shown.
type hand struct{ *enginetest.Player }

func start(t *testing.T, game engine.Game) hand {
	t.Helper()
	game.Config.Window = testWindow
	h := hand{enginetest.Start(t, game)}
	h.Run(1)
	h.tap(input.KeyF4)
	h.Run(1)
	return h
}

// starting returns a game that has only a Start.
func starting(declare func(*engine.Tick)) engine.Game {
	return engine.Game{Start: hook(declare)}
}

func hook(do func(*engine.Tick)) func(*engine.Tick) error {
	return func(t *engine.Tick) error {
		do(t)
		return nil
	}
}

// tap is queued for the next frame.
func (h hand) tap(b input.Button) { h.Send(input.Press(b), input.Release(b)) }

func (h hand) click(at mgl32.Vec2) {
	h.MoveCursor(at)
	h.tap(input.MouseLeft)
	h.Run(1)
}

func (h hand) drag(from mgl32.Vec2, through ...mgl32.Vec2) {
	h.MoveCursor(from)
	h.Press(input.MouseLeft)
	h.Run(1)
	for _, point := range through {
		h.MoveCursor(point)
		h.Run(1)
	}
	h.Release(input.MouseLeft)
	h.Run(1)
}

func (h hand) turnWheel(at mgl32.Vec2, notches float32) {
	h.MoveCursor(at)
	h.Send(input.Event{Kind: input.Scrolled, XY: mgl32.Vec2{0, notches}})
	h.Run(1)
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: %v, want %v", what, got, want)
	}
}
