package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

const boltSpeed = 520 // pixels a second

// A spark is a glow that flies and fades.
type spark struct {
	scene.Sprite
	velocity mgl32.Vec2
	life     float32 // the seconds that are left
}

func (a *arena) addSpark(at, size mgl32.Vec2, angle float32, color scene.Color) scene.Sprite {
	return a.fire.Add(glow).SetPosition(at).SetSize(size).SetRotation(angle).SetColor(color).SetBlend(scene.Additive)
}

func (a *arena) shoot() {
	angle := a.ship.hull.Rotation()
	sprite := a.addSpark(a.ship.muzzle.WorldPosition(), mgl32.Vec2{56, 18}, angle, scene.RGB(0x70f0ff))
	a.bolts = append(a.bolts, spark{Sprite: sprite, velocity: heading(angle).Mul(boltSpeed), life: 1.5})
}

// fly returns the sparks that are left.
func fly(sparks []spark, dt float32) []spark {
	const fadeTime = 0.3
	for i := range sparks {
		s := &sparks[i]
		s.life -= dt
		s.Move(s.velocity.Mul(dt)).SetColor(s.Color().WithAlpha(s.life / fadeTime))
		if s.life <= 0 {
			s.Remove()
		}
	}
	return slices.DeleteFunc(sparks, func(s spark) bool { return !s.Alive() })
}

// strike has each bolt hit the first rock that it is in.
func (a *arena) strike(t *engine.Tick) {
	for i := range a.bolts {
		bolt := &a.bolts[i]
		at := slices.IndexFunc(a.rocks, func(r *rock) bool { return r.Contains(bolt.Position()) })
		if at < 0 {
			continue
		}
		bolt.life = 0
		a.burst(t, bolt.Position(), 12)

		r := a.rocks[at]
		r.flash = 1
		r.health--
		if r.health == 0 {
			a.burst(t, r.Position(), 40)
			r.Remove()
			a.rocks[at] = addRock(a.World, a.ship.hull.Position(), t.Rand)
			a.broken++
			a.log.write(fmt.Sprint("Rocks broken: ", a.broken))
		}
	}
}

func (a *arena) burst(t *engine.Tick, at mgl32.Vec2, count int) {
	for range count {
		angle := 2 * math.Pi * t.Rand.Float32()
		speed := 40 + 200*t.Rand.Float32()
		sprite := a.addSpark(at, mgl32.Vec2{34, 12}, angle, scene.RGB(0xff9040))
		a.sparks = append(a.sparks, spark{Sprite: sprite, velocity: heading(angle).Mul(speed), life: 0.5})
	}
}
