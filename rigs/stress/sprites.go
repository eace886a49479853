package main

import (
	"image"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/examples/demo"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
)

// A crowd is sprites that bounce about.
type crowd struct {
	images   int  // how many different ones
	spread   int  // the field is this many views wide and high
	churn    bool // a hundredth are replaced in each tick
	rotated  bool
	animated bool
	sorted   bool // by y
	blended  bool // every other one is additive
	carrying bool // each carries another
	circles  bool
	labelled bool // they are texts
	counting bool // whose words change in each tick
}

func squares(count int) []*scene.Image {
	sheet := image.NewNRGBA(image.Rect(0, 0, 16*count, 16))
	for i := range sheet.Pix {
		sheet.Pix[i] = uint8(128 + i%127)
	}
	return scene.NewImage(sheet).Sheet(16, 16)
}

func (c crowd) load(t *engine.Tick, count int) func(*engine.Tick) {
	layer := t.Scene.World
	layer.SortByY = c.sorted
	field := t.View.Mul(float32(max(c.spread, 1)))
	images := squares(max(c.images, 1))
	walk := &scene.Animation{Frames: images}

	all := make([]scene.Sprite, count)
	velocities := make([]mgl32.Vec2, 2*count) // by Index, which churn can take beyond count
	add := func(i int) {
		switch {
		case c.labelled:
			all[i] = layer.AddText("label "+strconv.Itoa(i), scene.TextStyle{}).Sprite
		case c.circles:
			all[i] = layer.AddCircle(mgl32.Vec2{}, 8, scene.White)
		default:
			all[i] = layer.Add(images[i%len(images)])
		}
		if c.blended && i%2 == 1 {
			all[i].SetBlend(scene.Additive)
		}
		if c.carrying {
			layer.Add(images[0]).SetParent(all[i]).SetPosition(mgl32.Vec2{12, 0})
		}
		if c.animated {
			all[i].Play(walk)
		}
		all[i].SetPosition(mgl32.Vec2{t.Rand.Float32() * field[0], t.Rand.Float32() * field[1]})
		velocities[all[i].Index()] = mgl32.Vec2{400*t.Rand.Float32() - 200, 400*t.Rand.Float32() - 200}
	}
	for i := range all {
		add(i)
	}

	return func(t *engine.Tick) {
		if c.churn {
			for range count / 100 {
				i := t.Rand.IntN(count)
				all[i].Remove()
				add(i)
			}
		}
		demo.Bounce(layer.Positions(), velocities, t.Dt, field)
		if c.rotated {
			for i, sprite := range all {
				sprite.SetRotation(float32(t.Count+i) / 60)
			}
		}
		if c.counting {
			for i, sprite := range all {
				scene.Text{Sprite: sprite}.SetText("score " + strconv.Itoa(t.Count+i))
			}
		}
	}
}

// tileMap scrolls over a full map that is side by side tiles.
func tileMap(t *engine.Tick, side int) func(*engine.Tick) {
	level := tiles.New(t.Scene.World, squares(8), side, side)
	for i := range side * side {
		level.Set(image.Pt(i%side, i/side), tiles.Tile(1+t.Rand.IntN(8)))
	}

	const tileSize, viewWidth, pixelsPerTick = 16, 1280, 3
	maxScroll := tileSize*(side-1) - viewWidth
	return func(t *engine.Tick) {
		t.Scene.Camera2D.Scroll[0] = float32(pixelsPerTick * t.Count % maxScroll)
	}
}

// zoomed zooms in on labels that stand still, up to eight times and back, in two seconds.
func zoomed(t *engine.Tick, count int) func(*engine.Tick) {
	for i := range count {
		at := inView(t)
		t.Scene.World.AddText("label "+strconv.Itoa(i), scene.TextStyle{}).At(at)
	}
	return func(t *engine.Tick) {
		doublings := 3 * math.Abs(math.Remainder(t.Time, 2))
		t.Scene.Camera2D.Zoom = float32(math.Exp2(doublings))
	}
}
