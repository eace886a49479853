package main

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

const (
	rockHealth = 4
	flashTime  = 0.15 // seconds
	margin     = 50   // beyond the field, where a rock comes round again
)

var rockColors = []scene.Color{scene.RGB(0xb0587c), scene.RGB(0x8468c0), scene.RGB(0xc08850)}

type rock struct {
	scene.Sprite
	shadow   scene.Sprite
	velocity mgl32.Vec2
	spin     float32
	health   int
	flash    float32 // from 1 down to 0
}

// addRock adds one at a safe distance from a point.
func addRock(world *scene.Layer, from mgl32.Vec2, random *rand.Rand) *rock {
	const corners = 11
	radius := 22 + 22*random.Float32()
	var outline []mgl32.Vec2
	for i := range corners {
		reach := radius * (0.65 + 0.35*random.Float32())
		outline = append(outline, heading(2*math.Pi*float32(i)/corners).Mul(reach))
	}
	shape := scene.NewPolygon(outline)
	rim := scene.NewStroke(outline, 3, scene.StrokeStyle{Closed: true, Join: scene.RoundJoin})

	r := &rock{health: rockHealth, spin: random.Float32() - 0.5}
	r.velocity = heading(2 * math.Pi * random.Float32()).Mul(25)
	r.Sprite = world.AddShape(shape, rockColors[random.IntN(len(rockColors))])
	distance := 120 + 140*random.Float32()
	r.SetPosition(from.Add(heading(2 * math.Pi * random.Float32()).Mul(distance)))
	world.AddShape(rim, scene.RGB(0xffe0e8)).SetParent(r.Sprite)
	r.shadow = world.AddShape(shape, scene.RGB(0x707090)).SetBlend(scene.Multiply).SetZ(-2)
	r.shadow.SetParent(r.Sprite).SetUpright(true).SetPosition(mgl32.Vec2{7, 10})
	return r
}

func (r *rock) drift(dt float32) {
	r.Move(r.velocity.Mul(dt)).SetRotation(r.Rotation() + r.spin*dt)
	r.shadow.SetRotation(r.Rotation())
	for axis, side := range field {
		at := r.Position()
		if at[axis] < -margin || at[axis] > side+margin {
			at[axis] = mgl32.Clamp(side-at[axis], -margin, side+margin)
			r.Teleport(at)
		}
	}
	r.flash = max(r.flash-dt/flashTime, 0)
	r.SetData(mgl32.Vec4{r.flash})
}
