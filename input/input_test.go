package input_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/input"
)

func moved(x, y float32) input.Event { return input.Event{Kind: input.Moved, XY: mgl32.Vec2{x, y}} }

func TestATapBetweenTicksIsSeenOnce(t *testing.T) {
	var in input.State
	in.Apply(input.Press(input.KeyA), input.Release(input.KeyA), input.Press(input.KeyA), input.Release(input.KeyA))
	if in.Presses(input.KeyA) != 2 || !in.Released(input.KeyA) || in.Axis(input.Horizontal) != -1 {
		t.Error("the first tick missed it")
	}
	in.Clear()
	if in.Pressed(input.KeyA) || in.Released(input.KeyA) || in.Down(input.KeyA) {
		t.Error("the second tick saw it")
	}
}

func TestCapturingTheCursorIsNoMovement(t *testing.T) {
	var in input.State
	var queue []input.Event
	events := []input.Event{
		moved(700, 500),
		{Kind: input.Recentred},
		moved(400, 300), moved(401, 300), moved(402, 300), moved(403, 300),
	}
	for _, e := range events {
		queue = input.Append(queue, e)
	}
	if len(queue) != 4 {
		t.Errorf("%d events are queued, want the run of four cut down to its ends", len(queue))
	}

	in.Apply(queue...)
	if in.Move() != (mgl32.Vec2{3, 0}) || in.Value(input.MoveRight) != 3 || in.Down(input.MoveLeft) {
		t.Errorf("it moved by %v", in.Move())
	}
}

func TestTheWheelIsAButtonToo(t *testing.T) {
	var in input.State
	in.Apply(input.Event{Kind: input.Scrolled, XY: mgl32.Vec2{0, 2}}, input.Event{Kind: input.Typed, Rune: 'é'})
	if !in.Pressed(input.WheelUp) || in.Pressed(input.WheelDown) || in.Value(input.WheelUp) != 2 || in.Text() != "é" {
		t.Errorf("wheel %v, text %q", in.Wheel(), in.Text())
	}
}

func TestUnknownButtonsChangeNothing(t *testing.T) {
	var in, untouched input.State
	in.Apply(input.Press(9999), input.Press(65535))
	if in.Down(9999) || in.Pressed(65535) || in.Released(9999) || len(untouched.AppendCatchUp(nil, &in)) != 1 {
		t.Error("something changed")
	}
}

func TestUnpluggingAPadReleasesIt(t *testing.T) {
	var in input.State
	var none input.Pad
	pad := input.Pad{Connected: true, Buttons: [15]bool{true}, Axes: [6]float32{1, 0, 0.1, -0.1, -1, 1}}
	in.Apply(none.AppendChanges(nil, 1, &pad)...)
	if !in.Pressed(input.PadConnected) || in.Axis(input.Horizontal) != 1 {
		t.Error("the pad is not as it was plugged in")
	}
	if !in.Down(input.PadA.OnPad(1)) || in.Down(input.PadA.OnPad(0)) {
		t.Error("A is not down on the second pad alone")
	}
	resting := in.Value(input.RightStickRight, input.RightStickUp, input.LeftTrigger)
	if resting != 0 || in.Value(input.RightTrigger) != 1 {
		t.Error("the dead zones or the triggers are off")
	}

	in.Clear()
	in.Apply(pad.AppendChanges(nil, 1, &none)...)
	if !in.Released(input.PadA) || in.Axis(input.Horizontal) != 0 || in.Down(input.PadConnected) {
		t.Error("something is still held")
	}
}

func TestAStickKeepsItsDirectionPastTheDeadZone(t *testing.T) {
	var in input.State
	in.Apply(new(input.Pad).AppendChanges(nil, 0, &input.Pad{Connected: true, Axes: [6]float32{0.36, -0.48}})...)
	if got := in.Direction(); got.Sub(mgl32.Vec2{0.3, -0.4}).Len() > 1e-6 { // 0.6 is half way from 0.2 to 1
		t.Error(got)
	}
}

func TestBindingsAreSavedByName(t *testing.T) {
	action := input.Action{
		input.KeyW, input.Key0, input.KeyF12, input.KeyNumpadEqual, input.KeyMenu,
		input.MouseForward, input.MoveDown, input.RightTrigger.OnPad(3),
	}
	const want = `["W","0","F12","NumpadEqual","Menu","MouseForward","MoveDown","RightTrigger@3"]`
	text, err := json.Marshal(action)
	if err != nil || string(text) != want {
		t.Fatalf("%s, %v", text, err)
	}

	var back input.Action
	if err := json.Unmarshal(text, &back); err != nil || !slices.Equal(back, action) {
		t.Errorf("%v, %v", back, err)
	}
	if err := json.Unmarshal([]byte(`["Hyper"]`), &back); err == nil {
		t.Error("an unknown name was accepted")
	}
}

func TestATapPressesAHeldButtonAgainAndLeavesItDown(t *testing.T) {
	for _, b := range []input.Button{input.KeyR, input.PadA.OnPad(1)} {
		for _, held := range []bool{false, true} {
			var s input.State
			if held {
				s.Apply(input.Press(b))
				s.Clear()
			}
			s.Apply(input.Event{Kind: input.Tapped, Button: b})
			if s.Presses(b) != 1 || !s.Down(b) || s.Released(b) == held || s.Pressed(input.PadA) == (b == input.KeyR) {
				t.Errorf("%v, held %t: %d presses, down %t, released %t",
					b, held, s.Presses(b), s.Down(b), s.Released(b))
			}
			s.Clear()
			if s.Down(b) != held {
				t.Errorf("%v, held %t: afterwards it is not as it was", b, held)
			}
		}
	}
}

func TestATriggerThatAPadLacksIsAtRest(t *testing.T) {
	var s input.State
	var pad input.Pad
	const halfWay = 0.4736842 // 0.45 of the 0.95 that lie past the dead zone
	for _, step := range []struct {
		connected  bool
		axis, want float32
	}{
		{connected: true, axis: 0, want: 0},
		{connected: true, axis: -1, want: 0},
		{connected: true, axis: 0, want: halfWay},
		{connected: true, axis: 0, want: halfWay},
		{connected: true, axis: 1, want: 1},
		{connected: false},
		{connected: true, axis: 0, want: 0}, // another pad takes its number
	} {
		next := input.Pad{Connected: step.connected, Axes: [6]float32{5: step.axis}}
		s.Apply(pad.AppendChanges(nil, 0, &next)...)
		s.Clear()
		pad = next
		left, right := s.Value(input.LeftTrigger), s.Value(input.RightTrigger)
		if left != 0 || mgl32.Abs(right-step.want) > 1e-6 {
			t.Errorf("%+v: the triggers read %v and %v", step, left, right)
		}
	}
}
