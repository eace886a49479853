package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

func inView(t *engine.Tick) mgl32.Vec2 {
	return mgl32.Vec2{t.Rand.Float32() * t.View[0], t.Rand.Float32() * t.View[1]}
}

// fillStar makes points the corners of a star, whose inner ones lie at that radius.
func fillStar(points []mgl32.Vec2, inner float32) []mgl32.Vec2 {
	radii := [2]float32{20, inner}
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(points)))
		points[i] = mgl32.Vec2{float32(cos), float32(sin)}.Mul(radii[i%2])
	}
	return points
}

// polygons turns stars of ten corners, each a shape of its own.
func polygons(t *engine.Tick, count int) func(*engine.Tick) {
	for range count {
		star := scene.NewPolygon(fillStar(make([]mgl32.Vec2, 10), 4+8*t.Rand.Float32()))
		t.Scene.World.AddShape(star, scene.White).SetPosition(inView(t))
	}
	return func(t *engine.Tick) {
		for sprite := range t.Scene.World.All() {
			sprite.SetRotation(float32(t.Time))
		}
	}
}

// reshaped gives each of its stars, half of them filled and half outlines, new corners in each tick.
func reshaped(t *engine.Tick, count int) func(*engine.Tick) {
	corners := fillStar(make([]mgl32.Vec2, 16), 8)
	stars := make([]*scene.Shape, count)
	for i := range stars {
		stars[i] = scene.NewPolygon(corners)
		if i%2 == 1 {
			stars[i] = scene.NewStroke(corners, 2, scene.StrokeStyle{Closed: true})
		}
		t.Scene.World.AddShape(stars[i], scene.White).SetPosition(inView(t))
	}
	return func(t *engine.Tick) {
		fillStar(corners, 8+float32(t.Count%60)/10)
		for _, star := range stars {
			star.SetPoints(corners)
		}
	}
}

// graph scrolls one line of that many points.
func graph(t *engine.Tick, count int) func(*engine.Tick) {
	heights := make([]float32, count)
	for i := range heights {
		heights[i] = t.View[1] / 2 * (1 + 0.5*float32(math.Sin(float64(i)/20)) + 0.02*t.Rand.Float32())
	}
	points := make([]mgl32.Vec2, count)
	line := scene.NewStroke(nil, 2, scene.StrokeStyle{})
	t.Scene.World.AddShape(line, scene.White)
	return func(t *engine.Tick) {
		for i := range points {
			points[i] = mgl32.Vec2{t.View[0] * float32(i) / float32(count), heights[(i+t.Count)%count]}
		}
		line.SetPoints(points)
	}
}

// panels resizes nine-slices.
func panels(t *engine.Tick, count int) func(*engine.Tick) {
	frame := squares(1)[0].NineSlice(4, 4, 4, 4)
	for range count {
		t.Scene.World.Add(frame).SetPosition(inView(t))
	}
	return func(t *engine.Tick) {
		size := mgl32.Vec2{20 + float32(t.Count%40), 20}
		for sprite := range t.Scene.World.All() {
			sprite.SetSize(size)
		}
	}
}

// hitBoxes draws boxes and circles for one tick each, as a game does to debug.
func hitBoxes(_ *engine.Tick, count int) func(*engine.Tick) {
	return func(t *engine.Tick) {
		for range count / 2 {
			corner := inView(t)
			t.Scene.DrawRect(corner, corner.Add(mgl32.Vec2{16, 24}), scene.White)
			t.Scene.DrawCircle(corner, 8, scene.White)
		}
	}
}

// wireBoxes is the same in 3D.
func wireBoxes(t *engine.Tick, count int) func(*engine.Tick) {
	swarm{}.load(t, 0)
	return func(t *engine.Tick) {
		for range count {
			corner := somewhere(t)
			t.Scene.DrawBox(corner, corner.Add(mgl32.Vec3{2, 2, 2}), scene.White)
		}
	}
}
