package engine

import (
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

// A tweakSlot is where package tweak puts its panel. It is empty in a game that has no tweaks.
type tweakSlot struct{}

// input shows a frame's events to the panel, before Game.Frame, and returns those that it has no use for.
func (*tweakSlot) input(_ *Tick, events []input.Event) ([]input.Event, error) { return events, nil }

// keep returns what a rebuilt game is to get through restore, before its Start, even if it starts afresh.
func (*tweakSlot) keep() []byte { return nil }

func (*tweakSlot) restore([]byte) {}

// takeOver is called when a replay's last tick has run, and the player gets the controls.
func (*tweakSlot) takeOver(*Tick) error { return nil }

func (*tweakSlot) visible() bool { return false }

func (*tweakSlot) show(*scene.Scene) {}
