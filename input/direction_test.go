package input_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/input"
)

func TestEachWayToSteerGoesRightAndDown(t *testing.T) {
	ways := map[mgl32.Vec2][]input.Button{
		{-1, 0}: {input.KeyLeft, input.KeyA, input.LeftStickLeft, input.PadLeft},
		{1, 0}:  {input.KeyRight, input.KeyD, input.LeftStickRight, input.PadRight},
		{0, -1}: {input.KeyUp, input.KeyW, input.LeftStickUp, input.PadUp},
		{0, 1}:  {input.KeyDown, input.KeyS, input.LeftStickDown, input.PadDown},
	}
	for want, buttons := range ways {
		for _, button := range buttons {
			var in input.State
			in.Apply(input.Press(button))
			got := in.Direction()
			if got != want {
				t.Errorf("%v steers %v, want %v", button, got, want)
			}
		}
	}
}

func TestSteeringIsNeverFasterThanStraightOn(t *testing.T) {
	const diagonal = 1 / math.Sqrt2
	tests := []struct {
		name   string
		events []input.Event
		want   mgl32.Vec2
	}{
		{
			name:   "a diagonal has a length of 1",
			events: []input.Event{input.Press(input.KeyD), input.Press(input.KeyW)},
			want:   mgl32.Vec2{diagonal, -diagonal},
		},
		{
			name:   "two keys for one way do not add up",
			events: []input.Event{input.Press(input.KeyD), input.Press(input.KeyRight)},
			want:   mgl32.Vec2{1, 0},
		},
		{
			name:   "opposite keys cancel",
			events: []input.Event{input.Press(input.KeyA), input.Press(input.KeyD)},
			want:   mgl32.Vec2{},
		},
		{
			name: "a gentle push stays gentle",
			events: []input.Event{
				{Button: input.LeftStickRight, Value: 0.3},
				{Button: input.LeftStickDown, Value: 0.4},
			},
			want: mgl32.Vec2{0.3, 0.4},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var in input.State
			in.Apply(test.events...)
			got := in.Direction()
			if !got.ApproxEqualThreshold(test.want, 1e-6) {
				t.Errorf("got %v, want %v", got, test.want)
			}
		})
	}
}
