// Package demo holds the scenes of the takt program, and switches between them.
package demo

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	platformer "github.com/takt-engine/takt/examples/starters/2d/game"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

const (
	toured   = 5 // the scenes that keys lead to
	maxCount = 5_000_000
)

// A Scene is one part of the demo.
type Scene struct {
	Name string
	Keys string // none for a workload, which shows no text when it is the first
	New  func(count int) engine.Game
}

// A Tour is the demo's scenes, with the one that is showing.
type Tour struct {
	scenes []Scene
	at     int
	count  size
	moved  bool
}

// NewTour returns the tour that starts with first, and defines the flags that choose in it.
func NewTour(flags *flag.FlagSet, first Scene) *Tour {
	tour := &Tour{scenes: []Scene{
		first,
		{"platformer", "Arrows or WASD: walk    Space: jump    R: restart", func(int) engine.Game { return platformer.New().Game() }},
		{"loops", "Up, Down: the machine's speed    Left, Right: the tick rate    Space: a stall", loops},
		{"sprites", "", sprites}, {"cubes", "", cubes}, {"empty", "", empty}, {"marker", "", marker}, {"steer", "", steer},
	}}
	flags.Var(tour, "scene", "the scene's `NAME`: "+tour.names())
	flags.Var(&tour.count, "count", "the `N`umber of sprites or cubes")
	return tour
}

func (tour *Tour) names() string {
	var names []string
	for _, s := range tour.scenes {
		names = append(names, s.Name)
	}
	return strings.Join(names, ", ")
}

// Set chooses the first scene by name.
func (tour *Tour) Set(name string) error {
	at := slices.IndexFunc(tour.scenes, func(s Scene) bool { return strings.EqualFold(s.Name, name) })
	if tour.at = max(at, 0); at < 0 {
		return errors.New("choose from " + tour.names())
	}
	return nil
}

func (tour *Tour) String() string {
	if tour.scenes == nil {
		return ""
	}
	return tour.scenes[tour.at].Name
}

type size int

func (s *size) String() string { return strconv.Itoa(int(*s)) }

func (s *size) Set(text string) error {
	n, err := strconv.Atoi(text)
	if *s = size(n); err != nil || n < 1 || n > maxCount {
		return fmt.Errorf("choose a whole number from 1 to %d", maxCount)
	}
	return nil
}

// Start is a Game.Start that switches to the chosen scene, with the tour's keys and their help added.
func (tour *Tour) Start(t *engine.Tick) error {
	current := tour.scenes[tour.at]
	game, shown := current.New(int(tour.count)), current.Keys != "" || tour.moved
	update, frame := game.Update, game.Frame
	style, tick := t.Loop.Style(), t.Loop.TickLength()
	var keys help
	game.Update = func(t *engine.Tick) error {
		if next := tour.chosen(t.Input); next != tour.at {
			tour.at, tour.moved = next, true
			t.Loop.SetStyle(style) // a scene may have tinkered with the loop
			return errors.Join(t.Loop.SetTickRate(1/tick.Seconds()), tour.Start(t))
		}
		return call(update, t)
	}
	game.Frame = func(t *engine.Tick) error {
		switch {
		case t.Input.Pressed(input.KeyEscape):
			return engine.Quit
		case t.Input.Pressed(input.KeyP):
			t.Loop.SetPaused(!t.Loop.Paused())
		case t.Input.Pressed(input.KeyPeriod):
			t.Loop.Step()
		}
		if shown {
			keys.show(t, current.Keys)
		}
		return call(frame, t)
	}
	t.Switch(game)
	return nil
}

func (tour *Tour) chosen(in *input.State) int {
	for i := range toured {
		if in.Pressed(input.Key1 + input.Button(i)) {
			return i
		}
	}
	if in.Pressed(input.KeyTab, input.PadBack) {
		return (tour.at + 1) % toured
	}
	return tour.at
}

func call(hook func(*engine.Tick) error, t *engine.Tick) error {
	if hook == nil {
		return nil
	}
	return hook(t)
}

// help is a strip at the bottom of the view that lists the keys.
type help struct {
	strip scene.Sprite
	text  scene.Text
}

func (h *help) show(t *engine.Tick, own string) {
	const shared = "1 to 5 or Tab: scenes    P: pause    Full stop: step    F3: timing    F11: fullscreen    Esc: quit"
	if !h.strip.Alive() {
		h.strip = t.Scene.Screen.AddRect(mgl32.Vec2{}, mgl32.Vec2{}, scene.Black.WithAlpha(0.55))
		h.text = t.Scene.Screen.AddText(strings.TrimSpace(own+"\n"+shared), scene.TextStyle{})
		h.text.SetOrigin(mgl32.Vec2{0.5, 1}).SetColor(scene.RGB(0xdfe3ec))
	}
	em := t.View[0] / 72
	if t.Scene.Size == (mgl32.Vec2{}) {
		em = min(em, 15)
	}
	h.text.SetStyle(scene.TextStyle{Size: em, Align: scene.Center}).At(mgl32.Vec2{t.View[0] / 2, t.View[1] - em/2})
	height := h.text.Size()[1] + em
	h.strip.SetPosition(mgl32.Vec2{0, t.View[1] - height}).SetScale(mgl32.Vec2{t.View[0], height})
}
