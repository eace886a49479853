// Pixelart draws a valley in large pixels, under a camera that moves by small ones. The arrows push it.
package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

const (
	sailSpeed = 0.6 // radians a second
	drift     = 4   // large pixels a second: whole steps would be seen as jerks
	push      = 40
	farthest  = 60 // that the camera goes either way
)

func main() { engine.Main(newGame()) }

func newGame() engine.Game {
	s := scene.New()
	s.Size = mgl32.Vec2{160, 100}
	s.WholePixels = true
	// Size alone only scales: the sails would turn in the window's fine pixels, and look out of place.
	s.PixelSize = 1

	// Each layer has a grid of its own, so a slow one glides too.
	far := s.AddLayer(-2)
	far.Parallax = mgl32.Vec2{0.25, 1}
	near := s.AddLayer(-1)
	near.Parallax = mgl32.Vec2{0.5, 1}

	addSky(s)
	addRidge(far, mountains)
	addRidge(near, hills)
	sails := addWindmill(s.World)

	heading := float32(1)
	return engine.Game{Scene: s, Update: func(t *engine.Tick) error {
		sails.SetRotation(sailSpeed * float32(t.Time))

		// The camera is not rounded: the large pixels slide across the window with the world.
		speed := drift*heading + push*t.Input.Axis(input.Horizontal)
		x := s.Camera2D.Scroll.X() + speed*t.Dt
		if mgl32.Abs(x) > farthest {
			heading = -x / mgl32.Abs(x)
		}
		s.Camera2D.Scroll[0] = mgl32.Clamp(x, -farthest, farthest)
		return nil
	}}
}
