// Minimap shows a level twice: close up, and whole in a corner. The arrows steer, and a click in either
// view moves the flag.
package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/examples/views/island"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

const (
	gameOnly scene.Tags = 1 << iota
	mapOnly
)

const markerRadius = 12 // in the world, so a third of that on the map

var (
	navy   = scene.RGB(0x101c34)
	red    = scene.RGB(0xff2038)
	yellow = scene.RGB(0xfff000)
)

func main() { engine.Main(newGame()) }

func newGame() engine.Game {
	level := island.New()
	s := level.Scene
	flag := level.AddFlag(mgl32.Vec2{232, 168})

	minimap := s.AddView(s)
	minimap.Area = scene.Area{Left: 0.7, Top: 0.04, Width: 0.275, Height: 0.28}
	minimap.Background = navy
	minimap.Camera2D = scene.Camera2D{Zoom: 1.0 / 3}
	minimap.CenterOn(level.Tiles.Size().Mul(0.5))

	// Waves would be noise on the map, and the hero too small to find. So each view leaves out a layer.
	markers := s.AddLayer(1)
	markers.Tags = mapOnly
	level.Sea.Tags = gameOnly
	s.Omit = mapOnly
	minimap.Omit = gameOnly
	heroMarker := markers.AddCircle(level.Hero.Position(), markerRadius, red)
	flagMarker := markers.AddCircle(flag.Position(), markerRadius, yellow)

	return engine.Game{Scene: s, Update: func(t *engine.Tick) error {
		level.Walk(t)
		heroMarker.SetPosition(level.Hero.Position())

		if t.Input.Pressed(input.MouseLeft) {
			point := t.WorldCursor // as the scene's own view has it
			if minimap.Contains(t.Cursor) {
				point = minimap.ToWorld(t.Cursor)
			}
			flag.Teleport(point)
			flagMarker.Teleport(point)
		}
		return nil
	}}
}
