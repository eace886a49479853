package engine_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

// orbit returns a camera as Orbit leaves it after a few frames that begin with the events.
// The cursor starts at (100, 100).
func orbit(t *testing.T, camera scene.Camera, events ...input.Event) scene.Camera {
	s := scene.New()
	s.Camera = camera
	play := enginetest.Start(t, engine.Game{Scene: s, Frame: engine.Orbit})
	play.Send(moved(100, 100))
	play.Run(1)
	play.Send(events...)
	play.Run(10)
	return s.Camera
}

func wheel(notches float32) input.Event {
	return input.Event{Kind: input.Scrolled, XY: mgl32.Vec2{0, notches}}
}

// signs returns -1, 0 or 1 for each axis, and takes what is only rounding as 0.
func signs(v mgl32.Vec3) (result [3]int) {
	for axis, value := range v {
		if value > 1e-4 {
			result[axis] = 1
		} else if value < -1e-4 {
			result[axis] = -1
		}
	}
	return result
}

func TestOrbitMovesTheCameraTheWayItIsTold(t *testing.T) {
	// The camera looks along -z, so x is to its right, y is up and z is back.
	start := scene.Camera{Distance: 10}
	turn := input.Press(input.MouseLeft)
	slide := input.Press(input.MouseRight)
	tests := []struct {
		name       string
		events     []input.Event
		eye, pivot [3]int // the signs of how each moves
	}{
		{name: "the wheel turned away comes closer", events: []input.Event{wheel(1)}, eye: [3]int{0, 0, -1}},
		{name: "the wheel turned back draws away", events: []input.Event{wheel(-1)}, eye: [3]int{0, 0, 1}},
		{name: "E comes closer", events: []input.Event{input.Press(input.KeyE)}, eye: [3]int{0, 0, -1}},
		{name: "Q draws away", events: []input.Event{input.Press(input.KeyQ)}, eye: [3]int{0, 0, 1}},
		{name: "D circles to the right", events: []input.Event{input.Press(input.KeyD)}, eye: [3]int{1, 0, -1}},
		{name: "W circles upwards", events: []input.Event{input.Press(input.KeyW)}, eye: [3]int{0, 1, -1}},
		{name: "the cursor alone does nothing", events: []input.Event{moved(150, 150)}},

		// A drag takes the world along, so the camera goes the other way.
		{name: "a drag to the right", events: []input.Event{turn, moved(150, 100)}, eye: [3]int{-1, 0, -1}},
		{name: "a drag downwards", events: []input.Event{turn, moved(100, 150)}, eye: [3]int{0, 1, -1}},
		{
			name:   "a slide",
			events: []input.Event{slide, moved(150, 150)},
			eye:    [3]int{-1, 1, 0},
			pivot:  [3]int{-1, 1, 0},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			camera := orbit(t, start, test.events...)
			eyeStep := camera.Eye().Sub(start.Eye())
			if signs(eyeStep) != test.eye {
				t.Errorf("the eye moved by %v, want the signs %v", eyeStep, test.eye)
			}
			if signs(camera.Pivot) != test.pivot {
				t.Errorf("the pivot moved by %v, want the signs %v", camera.Pivot, test.pivot)
			}
		})
	}
}

// Coming closer alone would not change what such a camera shows.
func TestOrbitZoomsAnOrthographicCameraByItsHeight(t *testing.T) {
	camera := orbit(t, scene.Camera{Distance: 10, Height: 4}, wheel(1))
	if camera.Height <= 0 || camera.Height >= 4 {
		t.Errorf("it shows a height of %v, want less than 4", camera.Height)
	}
}
