package engine

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/input"
)

const (
	radiansPerPixel = 0.005
	turnSpeed       = 2 // radians a second, by keys or a stick
	steepest        = math.Pi/2 - 0.01

	zoomPerNotch  = 0.1 // of the wheel: about a tenth of the distance
	closestOrbit  = 1e-6
	farthestOrbit = 1e9
)

var (
	turnRight = input.Axis{
		Minus: input.Action{input.RightStickLeft},
		Plus:  input.Action{input.RightStickRight},
	}
	turnDown = input.Axis{
		Minus: input.Action{input.RightStickUp},
		Plus:  input.Action{input.RightStickDown},
	}
	rise = input.Axis{
		Minus: input.Action{input.KeyQ, input.LeftTrigger},
		Plus:  input.Action{input.KeyE, input.RightTrigger},
	}
)

// Orbit is a Game.Frame that circles the camera about its pivot: drag or steer to turn, drag with
// the right button to slide, and use the wheel or Q and E to come closer.
func Orbit(t *Tick) error {
	in := t.Input
	camera := &t.Scene.Camera

	turn := in.Direction().Mul(-turnSpeed * t.Dt)
	if in.Down(input.MouseLeft) {
		turn = turn.Add(in.Move().Mul(radiansPerPixel))
	}
	t.turn(turn)

	if in.Down(input.MouseRight, input.MouseMiddle) {
		drag := in.Move().Mul(camera.Distance / t.View[1])
		slide := camera.Rotation().Rotate(mgl32.Vec3{-drag[0], drag[1], 0})
		camera.Pivot = camera.Pivot.Add(slide)
	}

	// Zooming by ratios feels the same at any distance.
	away := -zoomPerNotch*in.Wheel()[1] - t.Dt*in.Axis(rise)
	ratio := float32(math.Exp(float64(away)))
	distance := camera.Distance * ratio
	if distance > closestOrbit && distance < farthestOrbit {
		camera.Distance = distance
		camera.Height *= ratio
	}
	return nil
}

// Look is a Game.Frame for mouse look. A click captures the cursor, and Escape lets it go.
// The right stick turns too.
func Look(t *Tick) error {
	stick := mgl32.Vec2{t.Input.Axis(turnRight), t.Input.Axis(turnDown)}
	turn := stick.Mul(turnSpeed * t.Dt)
	if t.Window.CursorCaptured() {
		turn = turn.Add(t.Input.Move().Mul(radiansPerPixel / 2))
	}
	t.turn(turn)

	if t.Input.Pressed(input.MouseLeft, input.KeyEscape) {
		t.Window.CaptureCursor(t.Input.Pressed(input.MouseLeft))
	}
	return nil
}

// Fly returns a Game.Frame that is [Look], and flies the camera at speed units a second: steer to
// move, and use Q and E to sink and rise.
func Fly(speed float32) func(*Tick) error {
	return func(t *Tick) error {
		camera := &t.Scene.Camera
		steer := t.Input.Direction()
		steered := camera.Rotation().Rotate(mgl32.Vec3{steer[0], 0, steer[1]})
		way := steered.Add(mgl32.Vec3{0, t.Input.Axis(rise), 0})

		// With no distance, the camera turns on the spot.
		camera.Pivot = camera.Eye().Add(way.Mul(speed * t.Dt))
		camera.Distance = 0
		return Look(t)
	}
}

// turn turns the camera to the right and down.
func (t *Tick) turn(by mgl32.Vec2) {
	if by == (mgl32.Vec2{}) {
		return
	}
	camera := &t.Scene.Camera
	camera.Yaw -= by[0]
	camera.Pitch = mgl32.Clamp(camera.Pitch-by[1], -steepest, steepest)
}
