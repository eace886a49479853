package game

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
)

const (
	walkSpeed    = 110
	acceleration = 1100
	jumpSpeed    = 320
	jumpBuffer   = 0.12 // a jump pressed this long before landing still counts
	coyoteTime   = 0.1  // and so does one this long after running off an edge
)

var jump = input.Action{input.KeySpace, input.KeyUp, input.KeyW, input.PadA}

// The Hero is the player.
type Hero struct {
	Body
	wantsJump, mayJump float32 // the time for which each still holds
}

func (h *Hero) update(w *World, t *engine.Tick) {
	steer := t.Input.Axis(input.Horizontal)
	h.Velocity[0] += mgl32.Clamp(steer*walkSpeed-h.Velocity[0], -acceleration*t.Dt, acceleration*t.Dt)

	h.wantsJump, h.mayJump = h.wantsJump-t.Dt, h.mayJump-t.Dt
	if t.Input.Pressed(jump...) {
		h.wantsJump = jumpBuffer
	}
	if h.OnGround {
		h.mayJump = coyoteTime
	}
	if h.wantsJump > 0 && h.mayJump > 0 {
		h.Velocity[1], h.wantsJump, h.mayJump = -jumpSpeed, 0, 0
	}
	if !t.Input.Down(jump...) { // letting go early makes a low jump
		h.Velocity[1] = max(h.Velocity[1], -jumpSpeed*0.6)
	}

	if h.fall(w.Level, t.Dt) {
		h.Velocity[0] = 0
	}
	at := h.Position()
	h.SetPosition(mgl32.Vec2{mgl32.Clamp(at[0], 8, w.Level.Size()[0]-8), at[1]})
	h.pose(w.art, steer)
}

func (h *Hero) pose(art *Art, steer float32) {
	if steer != 0 {
		h.SetFlip(steer < 0, false)
	}
	switch {
	case !h.OnGround && h.Velocity[1] < 0:
		h.Play(&art.Jump)
	case !h.OnGround:
		h.Play(&art.Fall)
	case steer != 0:
		h.Play(&art.Walk)
	default:
		h.Play(&art.Idle)
	}
}
