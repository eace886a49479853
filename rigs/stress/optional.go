package main

import (
	"strconv"

	"github.com/takt-engine/takt/audio"
	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/tweak"
	"github.com/takt-engine/takt/scene"
)

// humming has a looped voice follow each of that many sprites, which move, and starts four shots in each tick.
func humming(t *engine.Tick, count int) func(*engine.Tick) {
	const rate = 48_000
	hum := audio.NewSound("hum", rate, make([]float32, rate/2))
	move := crowd{spread: 4}.load(t, count)
	effects := audio.Of(t).Effects
	for sprite := range t.Scene.World.All() {
		effects.Play(hum).SetLoop(true).FollowSprite(sprite)
	}
	shots := audio.Of(t).NewGroup()
	return func(t *engine.Tick) {
		move(t)
		for range 4 {
			shots.Play(hum).SetPosition(inView(t))
		}
	}
}

// tweaks offers that many numbers in each tick, with the panel closed.
func tweaks(t *engine.Tick, count int) func(*engine.Tick) {
	t.Scene.Screen.AddText("tweaks", scene.TextStyle{})
	names := make([]string, count)
	for i := range names {
		names[i] = "number " + strconv.Itoa(i)
	}
	values := make([]float32, count)
	return func(t *engine.Tick) {
		for i, name := range names {
			tweak.Number(t, name, &values[i], 0, 1)
		}
	}
}
