package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

const (
	shipSpeed   = 180 // pixels a second
	reloadTicks = 5
)

// A ship is a hull that carries all its other parts.
type ship struct{ hull, muzzle, flame scene.Sprite }

func addShip(world *scene.Layer) ship {
	outline := []mgl32.Vec2{{22, 0}, {-14, 16}, {-6, 0}, {-14, -16}}
	rim := scene.NewStroke(outline, 2, scene.StrokeStyle{Closed: true})

	var s ship
	s.hull = world.AddShape(scene.NewPolygon(outline), scene.RGB(0x2f8fd8)).SetPosition(field.Mul(0.5))
	world.AddShape(rim, scene.RGB(0xcdeeff)).SetParent(s.hull)
	s.muzzle = world.AddCircle(mgl32.Vec2{22, 0}, 2.5, scene.White).SetParent(s.hull)
	s.flame = world.Add(glow).SetParent(s.hull).SetPosition(mgl32.Vec2{-18, 0}).SetZ(-1)
	s.flame.SetSize(mgl32.Vec2{70, 34}).SetColor(scene.RGB(0xffa040)).SetBlend(scene.Additive)
	return s
}

func (s *ship) steer(t *engine.Tick) {
	at := s.hull.Position().Add(t.Input.Direction().Mul(shipSpeed * t.Dt))
	for axis, side := range field {
		at[axis] = mgl32.Clamp(at[axis], 0, side)
	}
	aim := t.WorldCursor.Sub(at)
	s.hull.SetPosition(at).SetRotation(float32(math.Atan2(float64(aim.Y()), float64(aim.X()))))

	flicker := 0.9 + 0.2*t.Rand.Float32()
	s.flame.SetScale(mgl32.Vec2{flicker, 1})
}

// heading returns the way of an angle.
func heading(angle float32) mgl32.Vec2 { return mgl32.Rotate2D(angle).Col(0) }
