// Arena is a small shooter made of shapes, blends, carried sprites and a panel.
// The arrows steer, the mouse aims and fires, and Tab shows what can be hit.
package main

import (
	"embed"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

//go:embed *.frag
var files embed.FS

const rockCount = 12

var field = mgl32.Vec2{640, 400}

// An arena is the whole game.
type arena struct {
	*scene.Scene
	fire   *scene.Layer // of bolts and sparks
	ship   ship
	rocks  []*rock
	bolts  []spark
	sparks []spark
	log    logPanel
	broken int
}

func main() {
	game, _, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	engine.Main(game)
}

func newGame() (engine.Game, *arena, error) {
	flash, err := scene.LoadShader(files, "flash.frag")
	if err != nil {
		return engine.Game{}, nil, err
	}
	a := &arena{Scene: scene.New()}
	a.Size = field
	a.Background = scene.RGB(0x1c2a4a)
	a.World.Shader = flash
	a.fire = a.AddLayer(2)
	return engine.Game{Scene: a.Scene, Start: a.start, Update: a.update}, a, nil
}

func (a *arena) start(t *engine.Tick) error {
	a.addFloor()
	a.ship = addShip(a.World)
	a.addFog()
	a.log = addLogPanel(a.Scene)
	a.log.write("Clear the arena")
	for range rockCount {
		a.rocks = append(a.rocks, addRock(a.World, a.ship.hull.Position(), t.Rand))
	}
	return nil
}

func (a *arena) addFloor() {
	const spacing = 40
	floor := a.AddLayer(-1)
	lineColor := scene.RGB(0x3a5a96)
	for x := float32(spacing); x < field.X(); x += spacing {
		floor.AddLine(mgl32.Vec2{x, 0}, mgl32.Vec2{x, field.Y()}, 1, lineColor)
	}
	for y := float32(spacing); y < field.Y(); y += spacing {
		floor.AddLine(mgl32.Vec2{0, y}, mgl32.Vec2{field.X(), y}, 1, lineColor)
	}
}

// addFog darkens all but a soft hole, which the ship carries about.
func (a *arena) addFog() {
	fog := a.AddLayer(1)
	fog.AddRect(mgl32.Vec2{}, field, scene.RGB(0x060814).WithAlpha(0.7))
	fog.Add(glow).SetSize(mgl32.Vec2{900, 900}).SetBlend(scene.Erase).SetParent(a.ship.hull)
}

func (a *arena) update(t *engine.Tick) error {
	a.ship.steer(t)
	if t.Input.Down(input.MouseLeft) && t.Count%reloadTicks == 0 {
		a.shoot()
	}
	for _, r := range a.rocks {
		r.drift(t.Dt)
		if t.Input.Down(input.KeyTab) {
			low, high := r.Bounds()
			a.DrawRect(low, high, scene.RGB(0x80ff80))
		}
	}
	a.strike(t)
	a.bolts = fly(a.bolts, t.Dt)
	a.sparks = fly(a.sparks, t.Dt)
	a.log.scroll(t.Dt)
	return nil
}
