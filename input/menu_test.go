package input_test

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/input"
)

// repeatsOver runs ticks of that length, the first with the events, and returns those in which b repeats.
func repeatsOver(in *input.State, ticks int, dt time.Duration, b input.Button, events ...input.Event) (at []int) {
	in.Apply(events...)
	for tick := range ticks {
		in.Elapse(dt)
		if in.Repeated(input.KeyZ, b) {
			at = append(at, tick)
		}
		in.Clear()
	}
	return at
}

func TestAHeldButtonRepeatsAfterAPause(t *testing.T) {
	const tick = 16666667 * time.Nanosecond
	stick := input.Event{Button: input.LeftStickDown.OnPad(2), Value: 0.7}
	for b, press := range map[input.Button]input.Event{
		input.KeyDown:       input.Press(input.KeyDown),
		input.MouseLeft:     input.Press(input.MouseLeft),
		input.LeftStickDown: stick,
	} {
		var in input.State
		if got := repeatsOver(&in, 35, tick, b, press); !slices.Equal(got, []int{0, 24, 28, 32}) {
			t.Errorf("%v repeats in the ticks %v", b, got)
		}
		again := []input.Event{input.Release(press.Button), press}
		if got := repeatsOver(&in, 26, tick, b, again...); !slices.Equal(got, []int{0, 24}) {
			t.Errorf("pressed again, %v repeats in the ticks %v", b, got)
		}
		if got := repeatsOver(&in, 60, tick, b, input.Release(press.Button)); got != nil {
			t.Errorf("let go, %v repeats in the ticks %v", b, got)
		}
	}
}

func TestTheRateOfRepeatsIsNotThatOfTicks(t *testing.T) {
	for _, rate := range []int{20, 50, 144, 1000} {
		var in input.State
		got := repeatsOver(&in, 2*rate, time.Second/time.Duration(rate), input.KeyA, input.Press(input.KeyA))
		if len(got) != 25 {
			t.Errorf("at %d Hz it counts %d times in two seconds", rate, len(got))
		}
	}
}

func TestWhatWasNotPushedDoesNotRepeat(t *testing.T) {
	var in input.State
	held := input.Event{Kind: input.Held, Button: input.KeyA, Value: 1}
	if got := repeatsOver(&in, 9, time.Second, input.KeyA, held); got != nil {
		t.Errorf("a key that went down in a pause repeats in the ticks %v", got)
	}
	plugged := input.Press(input.PadConnected.OnPad(0))
	if got := repeatsOver(&in, 9, time.Second, input.PadConnected, plugged); len(got) != 1 {
		t.Errorf("plugging in repeats in the ticks %v", got)
	}
}

func TestJustPressedIsTheFirstButtonThatCanBeBound(t *testing.T) {
	noise := []input.Event{
		moved(1, 1), moved(9, 9),
		input.Press(input.PadConnected.OnPad(1)),
		input.Press(input.CursorCaptured),
		{Kind: input.Tapped, Button: input.WindowClose},
		{Kind: input.Held, Button: input.KeyH, Value: 1},
		{Button: input.RightStickUp.OnPad(0), Value: 0.3},
	}
	for want, event := range map[input.Button]input.Event{
		input.KeyW:         input.Press(input.KeyW),
		input.KeyR:         {Kind: input.Tapped, Button: input.KeyR},
		input.MouseBack:    input.Press(input.MouseBack),
		input.WheelUp:      {Kind: input.Scrolled, XY: mgl32.Vec2{0, 1}},
		input.PadX:         input.Press(input.PadX.OnPad(3)),
		input.RightTrigger: {Button: input.RightTrigger.OnPad(1), Value: 0.6},
	} {
		var in input.State
		in.Apply(noise...)
		if got, ok := in.JustPressed(); ok {
			t.Fatalf("nothing was pushed, and it gives %v", got)
		}
		in.Apply(event, input.Press(input.KeySpace))
		if got, ok := in.JustPressed(); !ok || got != want || !in.Pressed(got) {
			t.Errorf("it gives %v, %t for %v", got, ok, want)
		}
		in.Clear()
		if got, ok := in.JustPressed(); ok {
			t.Errorf("the next tick still gets %v", got)
		}
	}
}

func TestDroppedFilesReachOneTickWhichMayKeepThem(t *testing.T) {
	var in input.State
	in.Apply(input.Event{Kind: input.Dropped, Path: "/a"}, input.Event{Kind: input.Dropped, Path: "/b"})
	first := in.Dropped()
	in.Clear()
	in.Apply(input.Event{Kind: input.Dropped, Path: "/c"})
	if !slices.Equal(first, []string{"/a", "/b"}) || !slices.Equal(in.Dropped(), []string{"/c"}) {
		t.Errorf("%q and then %q", first, in.Dropped())
	}
}
