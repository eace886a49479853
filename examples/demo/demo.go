// Package demo holds the scenes of the takt program, and switches between them.
package demo

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/takt-engine/takt/engine"
	platformer "github.com/takt-engine/takt/examples/starters/2d/game"
	"github.com/takt-engine/takt/input"
)

const (
	scenesWithKeys = 5 // the others are reached by -scene alone
	maxCount       = 5_000_000
)

// A Scene is one part of the demo.
type Scene struct {
	Name string
	Keys string                      // none for a workload, which shows no text when it is the first
	New  func(count int) engine.Game // count is that of -count, or zero
}

// A Tour is the demo's scenes, with the one that is showing.
type Tour struct {
	scenes   []Scene
	current  int
	count    countFlag
	switched bool // whether the user has left the first scene
}

// NewTour returns the tour that starts with first, and defines the flags that choose in it.
func NewTour(flags *flag.FlagSet, first Scene) *Tour {
	tour := &Tour{scenes: []Scene{
		first,
		{
			Name: "platformer",
			Keys: "Arrows or WASD: walk    Space: jump    R: restart",
			New:  func(int) engine.Game { return platformer.New().Game() },
		},
		{
			Name: "loops",
			Keys: "Up, Down: the machine's speed    Left, Right: the tick rate    Space: a stall",
			New:  loops,
		},
		{Name: "sprites", New: sprites},
		{Name: "cubes", New: cubes},
		{Name: "meshes", New: meshes},
		{Name: "empty", New: empty},
		{Name: "marker", New: marker},
		{Name: "steer", New: steer},
	}}
	flags.Var(tour, "scene", "the scene's `NAME`: "+tour.names())
	flags.Var(&tour.count, "count", "the `N`umber of sprites, cubes or meshes")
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
	index := slices.IndexFunc(tour.scenes, func(s Scene) bool { return strings.EqualFold(s.Name, name) })
	if index < 0 {
		return errors.New("choose from " + tour.names())
	}
	tour.current = index
	return nil
}

func (tour *Tour) String() string {
	if tour.scenes == nil {
		return ""
	}
	return tour.scenes[tour.current].Name
}

// A countFlag is the value of -count.
type countFlag int

func (c *countFlag) String() string { return strconv.Itoa(int(*c)) }

func (c *countFlag) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > maxCount {
		return fmt.Errorf("choose a whole number from 1 to %d", maxCount)
	}
	*c = countFlag(n)
	return nil
}

// Start is a Game.Start that switches to the chosen scene, with the tour's keys and their help added.
func (tour *Tour) Start(t *engine.Tick) error {
	current := tour.scenes[tour.current]
	game := current.New(int(tour.count))

	// A scene may tinker with the loop, so the next one gets it back as it is now.
	style := t.Loop.Style()
	tickRate := 1 / t.Loop.TickLength().Seconds()

	sceneUpdate := game.Update
	game.Update = func(t *engine.Tick) error {
		next := tour.chosen(t.Input)
		if next == tour.current {
			return call(sceneUpdate, t)
		}
		tour.current = next
		tour.switched = true
		t.Loop.SetStyle(style)
		if err := t.Loop.SetTickRate(tickRate); err != nil {
			return err
		}
		return tour.Start(t)
	}

	var keys help
	showHelp := current.Keys != "" || tour.switched
	sceneFrame := game.Frame
	game.Frame = func(t *engine.Tick) error {
		if err := quitPauseOrStep(t); err != nil {
			return err
		}
		if showHelp {
			keys.show(t, current.Keys)
		}
		return call(sceneFrame, t)
	}

	t.Switch(game)
	return nil
}

// quitPauseOrStep belongs in Frame, since a paused game has no ticks.
func quitPauseOrStep(t *engine.Tick) error {
	switch {
	case t.Input.Pressed(input.KeyEscape):
		return engine.Quit
	case t.Input.Pressed(input.KeyP):
		t.Loop.SetPaused(!t.Loop.Paused())
	case t.Input.Pressed(input.KeyPeriod):
		t.Loop.Step()
	}
	return nil
}

// chosen returns the scene that the keys ask for, or else the current one.
func (tour *Tour) chosen(in *input.State) int {
	for i := range scenesWithKeys {
		if in.Pressed(input.Key1 + input.Button(i)) {
			return i
		}
	}
	if in.Pressed(input.KeyTab, input.PadBack) {
		return (tour.current + 1) % scenesWithKeys
	}
	return tour.current
}

func call(hook func(*engine.Tick) error, t *engine.Tick) error {
	if hook == nil {
		return nil
	}
	return hook(t)
}
