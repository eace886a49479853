package main

import (
	"image"
	"image/draw"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

// film sets a picture of so many pixels, in the shape of a wide screen, in each tick. It fills the view.
func film(t *engine.Tick, pixels int) func(*engine.Tick) {
	height := int(math.Sqrt(float64(pixels) * 9 / 16))
	frame := image.NewRGBA(image.Rect(0, 0, height*16/9, height))
	for i := range frame.Pix {
		frame.Pix[i] = uint8(i / 5)
		if i%4 == 3 {
			frame.Pix[i] = 255 // opaque
		}
	}
	picture := scene.NewImage(frame)
	t.Scene.World.Add(picture).SetOrigin(mgl32.Vec2{}).SetSize(t.View)
	return func(*engine.Tick) { picture.Set(frame) }
}

// gallery shows images of mixed sizes, and replaces a fiftieth of them by new ones in each tick.
func gallery(t *engine.Tick, count int) func(*engine.Tick) {
	const leastSide, mostSide = 8, 128
	grey := image.NewUniform(scene.RGB(0x808080))
	pixels := image.NewNRGBA(image.Rect(0, 0, mostSide, mostSide))
	draw.Draw(pixels, pixels.Rect, grey, image.Point{}, draw.Src)
	newImage := func(t *engine.Tick) *scene.Image {
		size := image.Pt(leastSide+t.Rand.IntN(mostSide-leastSide), leastSide+t.Rand.IntN(mostSide-leastSide))
		return scene.NewImage(pixels.SubImage(image.Rectangle{Max: size}))
	}
	all := make([]scene.Sprite, count)
	for i := range all {
		at := inView(t)
		all[i] = t.Scene.World.Add(newImage(t)).SetPosition(at).SetColor(scene.RGB(t.Rand.Uint32()))
	}
	return func(t *engine.Tick) {
		for range count / 50 {
			all[t.Rand.IntN(count)].SetImage(newImage(t))
		}
	}
}

// released releases each of its images in each tick, and so uploads them all again.
func released(t *engine.Tick, count int) func(*engine.Tick) {
	var images []*scene.Image
	for i := range count {
		images = append(images, squares(1)[0])
		t.Scene.World.Add(images[i]).SetPosition(mgl32.Vec2{float32(i % 100 * 12), float32(i / 100 * 3)})
	}
	return func(t *engine.Tick) {
		for _, picture := range images {
			t.Scene.Release(picture)
		}
	}
}
