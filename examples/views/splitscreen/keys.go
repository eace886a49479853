package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/input"
)

// keys are one player's share of the keyboard.
type keys struct{ left, right, up, down input.Button }

var (
	wasd   = keys{left: input.KeyA, right: input.KeyD, up: input.KeyW, down: input.KeyS}
	arrows = keys{left: input.KeyLeft, right: input.KeyRight, up: input.KeyUp, down: input.KeyDown}
)

func (k keys) direction(in *input.State) mgl32.Vec2 {
	return mgl32.Vec2{in.Value(k.right) - in.Value(k.left), in.Value(k.down) - in.Value(k.up)}
}
