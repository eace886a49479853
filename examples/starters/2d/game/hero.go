package game

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
)

const (
	walkSpeed    = 110
	acceleration = 1100
	jumpBuffer   = 0.12 // a jump pressed this long before landing still counts
	coyoteTime   = 0.1  // and so does one this long after running off an edge

	lowJump = 0.6 // the share of the jump's speed that is left once the button is let go
	bounce  = 0.7 // and that of a bounce off an enemy
)

var jumpSpeed float32 = 320

// Keys are what the player steers the hero with.
type Keys struct{ Left, Right, Jump input.Action }

func usualKeys() Keys {
	return Keys{
		Left:  slices.Clone(input.Horizontal.Minus),
		Right: slices.Clone(input.Horizontal.Plus),
		Jump:  input.Action{input.KeySpace, input.KeyUp, input.KeyW, input.PadA},
	}
}

// The Hero is the player.
type Hero struct {
	Body
	wantsJump, mayJump float32 // the time for which each still holds
}

func (h *Hero) update(w *World, t *engine.Tick) {
	steer := t.Input.Axis(input.Axis{Minus: w.Keys.Left, Plus: w.Keys.Right})
	h.walk(steer, t.Dt)
	h.jump(w, t.Input, t.Dt)

	hitWall := h.fall(w.Level, t.Dt)
	if hitWall {
		h.Velocity[0] = 0
	}
	h.stayWithin(w.levelSize()[0])
	h.pose(w.art, steer)
}

// walk brings the speed towards what the player asks for, no faster than the acceleration allows.
func (h *Hero) walk(steer, dt float32) {
	wanted := steer * walkSpeed
	maxChange := acceleration * dt
	h.Velocity[0] += mgl32.Clamp(wanted-h.Velocity[0], -maxChange, maxChange)
}

// jump takes off when the button was pressed, and the hero stood on the ground, a moment ago at most.
func (h *Hero) jump(w *World, in *input.State, dt float32) {
	h.wantsJump -= dt
	if in.Pressed(w.Keys.Jump...) {
		h.wantsJump = jumpBuffer
	}
	h.mayJump -= dt
	if h.OnGround {
		h.mayJump = coyoteTime
	}

	if h.wantsJump > 0 && h.mayJump > 0 {
		h.Velocity[1] = -jumpSpeed
		h.wantsJump = 0
		h.mayJump = 0
		w.effects.Play(w.sounds.jump).FollowSprite(h.Sprite)
	}
	if !in.Down(w.Keys.Jump...) { // letting go early makes a low jump
		h.Velocity[1] = max(h.Velocity[1], -lowJump*jumpSpeed)
	}
}

func (h *Hero) stayWithin(levelWidth float32) {
	const halfWidth = tileSize / 2

	at := h.Position()
	at[0] = mgl32.Clamp(at[0], halfWidth, levelWidth-halfWidth)
	h.SetPosition(at)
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
