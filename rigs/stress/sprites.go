package main

import (
	"image"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/examples/demo"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
)

// A crowd is sprites that bounce about.
type crowd struct {
	images, spread                                       int
	churn, rotated, animated, sorted, labelled, counting bool
}

func squares(count int) []*scene.Image {
	sheet := image.NewNRGBA(image.Rect(0, 0, 16*count, 16))
	for i := range sheet.Pix {
		sheet.Pix[i] = uint8(128 + i%127)
	}
	return scene.NewImage(sheet).Sheet(16, 16)
}

func (c crowd) load(t *engine.Tick, count int) func(*engine.Tick) {
	layer, pictures, field := t.Scene.World, squares(max(c.images, 1)), t.View.Mul(float32(max(c.spread, 1)))
	layer.SortByY = c.sorted
	all, velocities, walk := make([]scene.Sprite, count), make([]mgl32.Vec2, 2*count), &scene.Animation{Frames: pictures}
	add := func(i int) {
		if c.labelled {
			all[i] = layer.AddText("label "+strconv.Itoa(i), scene.TextStyle{}).Sprite
		} else if all[i] = layer.Add(pictures[i%len(pictures)]); c.animated {
			all[i].Play(walk)
		}
		all[i].SetPosition(mgl32.Vec2{t.Rand.Float32() * field[0], t.Rand.Float32() * field[1]})
		velocities[all[i].Index()] = mgl32.Vec2{400*t.Rand.Float32() - 200, 400*t.Rand.Float32() - 200}
	}
	for i := range all {
		add(i)
	}
	return func(t *engine.Tick) {
		for i := 0; c.churn && i < count/100; i++ {
			at := t.Rand.IntN(count)
			all[at].Remove()
			add(at)
		}
		demo.Bounce(layer.Positions(), velocities, t.Dt, field)
		for i := 0; c.rotated && i < count; i++ {
			all[i].SetRotation(float32(t.Count+i) / 60)
		}
		for i := 0; c.counting && i < count; i++ {
			scene.Text{Sprite: all[i]}.SetText("score " + strconv.Itoa(t.Count+i))
		}
	}
}

// tileMap scrolls over a full map that is side by side tiles.
func tileMap(t *engine.Tick, side int) func(*engine.Tick) {
	level := tiles.New(t.Scene.World, squares(8), side, side)
	for i := range side * side {
		level.Set(image.Pt(i%side, i/side), tiles.Tile(1+t.Rand.IntN(8)))
	}
	return func(t *engine.Tick) { t.Scene.Camera2D.Scroll[0] = float32(3 * t.Count % (16*side - 1296)) }
}
