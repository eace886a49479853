// This game tells a test what it sees, and fails where its flags say.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/tweak"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

var (
	pace    = flag.Int("pace", 1, "pixels a tick")
	speed   = flag.Float64("speed", 1, "that Start sets")
	fault   = flag.String("fault", "", "panic, error, quit, start, build or draw")
	tuned   = flag.Bool("tuned", false, "put the pace on the panel")
	hasMenu = flag.Bool("menu", false, "act as a settings menu too")
	_       = flag.Bool("idle", false, "draw only on a change")
	at      = flag.Int("at", 0, "the tick of the fault")
)

type puppet struct {
	square   scene.Sprite
	x, ticks int
	told     string
	menu     menu
}

func (p *puppet) start(t *engine.Tick) error {
	if *tuned {
		tweak.Number(t, "pace", pace, 0, 100)
	}
	if *fault == "build" {
		p.stumble(nil)
	}
	if *fault == "start" {
		return errors.New("no level")
	}
	p.square = t.Scene.World.AddRect(mgl32.Vec2{20, 150}, mgl32.Vec2{40, 40}, scene.RGB(0x20c040))
	return t.Loop.SetSpeed(*speed)
}

func (p *puppet) update(t *engine.Tick) error {
	if t.Count == *at {
		switch *fault {
		case "panic":
			p.stumble(nil)
		case "error":
			return errors.New("no ink")
		case "quit":
			return engine.Quit
		}
	}
	if t.Input.Pressed(input.KeyEnter, input.KeySpace) {
		return errors.New("a key of the replay has reached the game")
	}
	if t.Input.Down(input.KeyD) {
		p.x += *pace
	}
	p.square.SetPosition(mgl32.Vec2{float32(20 + p.x%200), 150})
	p.ticks++
	if *hasMenu {
		return p.menu.update(t)
	}
	return nil
}

func (p *puppet) stumble(steps []int) { p.x = steps[p.ticks] }

func (p *puppet) frame(t *engine.Tick) error {
	if t.Input.Pressed(input.KeyQ) {
		return engine.Quit
	}
	if t.Input.Pressed(input.KeyP) {
		t.Loop.SetPaused(!t.Loop.Paused())
	}
	if t.Input.Pressed(input.KeyS) {
		_ = t.Loop.SetSpeed(0.5)
	}
	if t.Input.Pressed(input.KeyC) {
		t.Window.CaptureCursor(true)
	}
	const format = "ticks=%d x=%d replaying=%t paused=%t speed=%g captured=%t fullscreen=%t %s\n"
	news := fmt.Sprintf(format, p.ticks, p.x, t.Replaying, t.Loop.Paused(), t.Loop.Speed(),
		t.Window.CursorCaptured(), t.Window.Fullscreen(), p.menu.news(t))
	if news != p.told {
		p.told = news
		fmt.Print(news)
	}
	return nil
}

func (p *puppet) draw(render.View) error {
	if *fault == "draw" && p.ticks >= *at {
		p.stumble(nil)
	}
	return nil
}

func main() {
	p := &puppet{}
	game := engine.Game{Start: p.start, Update: p.update, Frame: p.frame, Draw: p.draw}
	game.Config.Window.Title = cmp.Or(os.Getenv("PUPPET_TITLE"), "Puppet")
	game.Config.Window.Width, game.Config.Window.Height = 560, 320
	game.Config.Loop.FrameCap = 60
	game.Config.DrawOnChange = slices.Contains(os.Args, "-idle")
	game.AskBeforeClose = slices.Contains(os.Args, "-menu")
	engine.Main(game)
}
