package main

import (
	"image"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
)

// layers moves one of ten sprites in each of that many layers.
func layers(t *engine.Tick, count int) func(*engine.Tick) {
	square := squares(1)[0]
	movers := make([]scene.Sprite, count)
	for i := range movers {
		layer := t.Scene.AddLayer(i)
		for range 10 {
			movers[i] = layer.Add(square).SetPosition(inView(t))
		}
	}
	return func(t *engine.Tick) {
		for _, sprite := range movers {
			sprite.SetRotation(float32(t.Time))
		}
	}
}

// particles fades and shrinks sprites that live for a second, and hides some of them, beside a line of text.
func particles(t *engine.Tick, count int) func(*engine.Tick) {
	const life = 60 // ticks
	square := squares(1)[0]
	t.Scene.World.AddText("score", scene.TextStyle{})
	all := make([]scene.Sprite, count)
	return func(t *engine.Tick) {
		for i := range all {
			age := (t.Count + i) % life
			if age == 0 || !all[i].Alive() {
				all[i].Remove()
				all[i] = t.Scene.World.Add(square).SetPosition(inView(t)).SetZ(t.Rand.Float32())
			}
			left := 1 - float32(age)/life
			all[i].SetColor(scene.White.WithAlpha(left)).SetScale(mgl32.Vec2{left, left}).SetHidden(age%10 == 9)
		}
	}
}

// typing adds a letter in each tick to the middle of a wrapped text of that many lines.
func typing(t *engine.Tick, lines int) func(*engine.Tick) {
	const letters = "the quick brown fox "
	var half strings.Builder
	for range lines / 2 {
		half.WriteString("Line " + strconv.Itoa(t.Rand.Int()) + " of a long letter to nobody.\n")
	}
	text := t.Scene.Screen.AddText("", scene.TextStyle{Width: 600})
	return func(t *engine.Tick) {
		text.SetText(half.String() + letters[:t.Count%len(letters)] + "\n" + half.String())
		text.Caret(half.Len())
	}
}

// nameTags has a label follow each of that many cubes, which move.
func nameTags(t *engine.Tick, count int) func(*engine.Tick) {
	swarm{}.load(t, 0)
	hub := t.Scene.Add(nil)
	for i := range count {
		cube := hub.Add(scene.Cube()).SetPosition(somewhere(t))
		t.Scene.Screen.AddText("unit "+strconv.Itoa(i), scene.TextStyle{}).Follow(cube, up)
	}
	return func(t *engine.Tick) { hub.Rotate(up, t.Dt) }
}

// digging changes that many tiles in sight in each tick.
func digging(t *engine.Tick, count int) func(*engine.Tick) {
	const columns, rows, kinds = 80, 45, 8
	level := tiles.New(t.Scene.World, squares(kinds), columns, rows)
	return func(t *engine.Tick) {
		for range count {
			level.Set(image.Pt(t.Rand.IntN(columns), t.Rand.IntN(rows)), tiles.Tile(t.Rand.IntN(kinds+1)))
		}
	}
}

// canvases draws a small scene of its own into each of that many canvases, and shows them all.
func canvases(t *engine.Tick, count int) func(*engine.Tick) {
	cubes := make([]scene.Node, count)
	for i := range cubes {
		portrait := scene.New()
		portrait.Sun.Shadows = false
		cubes[i] = portrait.Add(scene.Cube())
		view := t.Scene.AddView(portrait)
		view.Canvas = t.Scene.NewCanvas(scene.CanvasConfig{Width: 64, Height: 64})
		t.Scene.World.Add(view.Canvas.Image).SetPosition(inView(t))
	}
	return func(t *engine.Tick) {
		for _, cube := range cubes {
			cube.Rotate(up, t.Dt)
		}
	}
}
