package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

// smallLights circles that many lights of short range, spread evenly over a floor that fills the view.
func smallLights(t *engine.Tick, count int) func(*engine.Tick) {
	const floorSide, height, circle = 40, 0.5, 0.6
	s := t.Scene
	s.Camera = scene.Camera{Pivot: mgl32.Vec3{0, 0, 3}, Pitch: -1.1, Distance: 19, FOV: mgl32.DegToRad(45)}
	s.Sun.Shadows = false
	s.Sun.Intensity = 0.1
	s.Add(scene.Plane()).SetScale(mgl32.Vec3{floorSide, 1, floorSide})

	hubs := make([]scene.Node, count)
	for i := range hubs {
		// Steps of the golden ratio leave no clumps and no gaps, whatever the count.
		_, x := math.Modf(float64(i)*math.Phi + 0.5)
		z := (float64(i) + 0.5) / float64(count)
		hubs[i] = s.Add(nil).SetPosition(mgl32.Vec3{float32(x) - 0.5, 0, float32(z) - 0.5}.Mul(floorSide))
		hubs[i].Rotate(up, float32(i))

		light := &scene.Light{Color: scene.RGB(t.Rand.Uint32() | 0x404040), Intensity: 0.5, Range: 1.5}
		s.AddLight(light).SetParent(hubs[i]).SetPosition(mgl32.Vec3{circle, height, 0})
	}
	return func(t *engine.Tick) {
		for _, hub := range hubs {
			hub.Rotate(up, 2*t.Dt)
		}
	}
}
