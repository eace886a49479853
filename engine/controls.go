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
)

var (
	lookSideways = input.Axis{Minus: input.Action{input.RightStickLeft}, Plus: input.Action{input.RightStickRight}}
	lookDown     = input.Axis{Minus: input.Action{input.RightStickUp}, Plus: input.Action{input.RightStickDown}}
	rise         = input.Axis{Minus: input.Action{input.KeyQ, input.LeftTrigger}, Plus: input.Action{input.KeyE, input.RightTrigger}}
)

// Orbit is a Game.Frame that circles the camera about its pivot: drag or steer to turn, drag with
// the right button to slide, and use the wheel or Q and E to come closer.
func Orbit(t *Tick) error {
	in, camera := t.Input, &t.Scene.Camera
	turn := in.Direction().Mul(-turnSpeed * t.Dt)
	if in.Down(input.MouseLeft) {
		turn = turn.Add(in.Move().Mul(radiansPerPixel))
	}
	t.turn(turn)
	if move := in.Move().Mul(camera.Distance / t.View[1]); in.Down(input.MouseRight, input.MouseMiddle) {
		camera.Pivot = camera.Pivot.Add(camera.Rotation().Rotate(mgl32.Vec3{-move[0], move[1], 0}))
	}
	zoom := float32(math.Exp(float64(-0.1*in.Wheel()[1] - t.Dt*in.Axis(rise))))
	if closer := camera.Distance * zoom; closer > 1e-6 && closer < 1e9 {
		camera.Distance, camera.Height = closer, camera.Height*zoom
	}
	return nil
}

// Look is a Game.Frame for mouse look. A click captures the cursor, and Escape lets it go.
// The right stick turns too.
func Look(t *Tick) error {
	turn := mgl32.Vec2{t.Input.Axis(lookSideways), t.Input.Axis(lookDown)}.Mul(turnSpeed * t.Dt)
	if t.Window.CursorCaptured() {
		turn = turn.Add(t.Input.Move().Mul(radiansPerPixel / 2))
	}
	if t.turn(turn); t.Input.Pressed(input.MouseLeft, input.KeyEscape) {
		t.Window.CaptureCursor(t.Input.Pressed(input.MouseLeft))
	}
	return nil
}

// Fly returns a Game.Frame that is [Look], and flies the camera at speed units a second: steer to
// move, and use Q and E to sink and rise.
func Fly(speed float32) func(*Tick) error {
	return func(t *Tick) error {
		camera, steer := &t.Scene.Camera, t.Input.Direction()
		way := camera.Rotation().Rotate(mgl32.Vec3{steer[0], 0, steer[1]}).Add(mgl32.Vec3{0, t.Input.Axis(rise), 0})
		camera.Pivot, camera.Distance = camera.Eye().Add(way.Mul(speed*t.Dt)), 0
		return Look(t)
	}
}

// turn turns the camera to the right and down.
func (t *Tick) turn(by mgl32.Vec2) {
	if camera := &t.Scene.Camera; by != (mgl32.Vec2{}) {
		camera.Yaw, camera.Pitch = camera.Yaw-by[0], mgl32.Clamp(camera.Pitch-by[1], -steepest, steepest)
	}
}
