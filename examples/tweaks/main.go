// Tweaks is a fountain to tune while it plays. Press F4, or run it with -dev.
package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/tweak"
	"github.com/takt-engine/takt/scene"
)

const floor = 330

var spout = mgl32.Vec2{160, floor}

type fountain struct {
	speed, spread, gravity float32
	perTick                int
	bounces                bool
	water                  scene.Color

	drops []drop
}

type drop struct {
	scene.Sprite
	velocity mgl32.Vec2
}

func main() { engine.Main(newGame()) }

func newGame() engine.Game {
	f := &fountain{speed: 480, spread: 0.12, gravity: 500, perTick: 6, water: scene.RGB(0x4ecdc4).WithAlpha(0.7)}
	return engine.Game{Start: f.start, Update: f.update}
}

func (f *fountain) start(t *engine.Tick) error {
	s := t.Scene
	s.Size = mgl32.Vec2{640, 360}
	s.Background = scene.RGB(0x161a2b)
	s.Screen.AddRect(mgl32.Vec2{0, floor}, mgl32.Vec2{640, 30}, scene.RGB(0x55607c))
	s.Screen.AddText("F4 shows the tweaks", scene.TextStyle{Size: 13}).At(mgl32.Vec2{8, floor + 7})

	tweak.Number(t, "speed", &f.speed, 0, 900)
	tweak.Number(t, "spread", &f.spread, 0, 1)
	tweak.Number(t, "gravity", &f.gravity, 100, 2000)
	tweak.Number(t, "drops a tick", &f.perTick, 0, 40)
	tweak.Switch(t, "bounces", &f.bounces)
	tweak.Color(t, "water", &f.water)
	tweak.Color(t, "sky", &s.Background) // a plain field of the scene serves too
	return nil
}

func (f *fountain) update(t *engine.Tick) error {
	for range f.perTick {
		aim := mgl32.Rotate2D(f.spread * float32(t.Rand.NormFloat64()) / 2)
		speed := f.speed * (0.8 + 0.2*t.Rand.Float32())
		sprite := t.Scene.World.AddCircle(spout, 2.5, f.water)
		f.drops = append(f.drops, drop{Sprite: sprite, velocity: aim.Mul2x1(mgl32.Vec2{0, -speed})})
	}

	flying := f.drops[:0]
	for _, d := range f.drops {
		if f.fly(&d, t.Dt) {
			flying = append(flying, d)
		} else {
			d.Remove()
		}
	}
	f.drops = flying
	return nil
}

// fly moves a drop, and reports whether it goes on.
func (f *fountain) fly(d *drop, dt float32) bool {
	d.velocity[1] += f.gravity * dt
	d.Move(d.velocity.Mul(dt))
	landed := d.Position().Y() > floor && d.velocity.Y() > 0
	if !landed {
		return true
	}
	const slowestBounce = 100
	d.velocity[1] *= -0.4
	return f.bounces && d.velocity.Y() < -slowestBounce
}
