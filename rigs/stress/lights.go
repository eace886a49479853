package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

// smallLights circles that many lights of short range, spread evenly over a floor that fills the view.
// All of them are in sight.
func smallLights(t *engine.Tick, count int) func(*engine.Tick) {
	const floorArea, height, circle = 1600, 0.5, 0.6
	aspect := t.View[0] / t.View[1]
	depth := float32(math.Sqrt(floorArea / float64(aspect)))
	width := depth * aspect

	s := t.Scene
	s.Camera = scene.Camera{Pitch: -math.Pi / 2, Distance: depth, FOV: float32(2 * math.Atan(0.5))}
	s.Sun.Shadows = false
	s.Sun.Intensity = 0.1
	s.Add(scene.Plane()).SetScale(mgl32.Vec3{width, 1, depth})

	hubs := make([]scene.Node, count)
	for i := range hubs {
		// Steps of the golden ratio leave no clumps and no gaps, whatever the count.
		_, x := math.Modf(float64(i)*math.Phi + 0.5)
		z := (float64(i) + 0.5) / float64(count)
		hubs[i] = s.Add(nil).SetPosition(mgl32.Vec3{float32(x-0.5) * width, 0, float32(z-0.5) * depth})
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
