package input_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/input"
)

// A slow tick gets several frames' events at once, and must lose none of them.
func TestAllThatHappensBetweenTwoTicksAddsUp(t *testing.T) {
	var state input.State
	state.Apply(moved(100, 100))
	state.Apply(
		input.Event{Kind: input.Scrolled, XY: mgl32.Vec2{1, 2}},
		moved(110, 95),
		input.Event{Kind: input.Typed, Rune: 'n'},
	)
	state.Apply(
		input.Event{Kind: input.Scrolled, XY: mgl32.Vec2{-3, 0.5}},
		moved(130, 90),
		input.Event{Kind: input.Typed, Rune: 'é'},
	)
	if state.Wheel() != (mgl32.Vec2{-2, 2.5}) {
		t.Errorf("the wheel turned by %v, want [-2 2.5]", state.Wheel())
	}
	if state.Move() != (mgl32.Vec2{30, -10}) {
		t.Errorf("the mouse moved by %v, want [30 -10]", state.Move())
	}
	if state.Text() != "né" {
		t.Errorf("the text is %q, want né", state.Text())
	}

	state.Clear()
	if state.Wheel() != (mgl32.Vec2{}) || state.Move() != (mgl32.Vec2{}) || state.Text() != "" {
		t.Errorf("the next tick still sees %v, %v and %q", state.Wheel(), state.Move(), state.Text())
	}
}
