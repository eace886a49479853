package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
)

// A menu takes the engine's keys, asks before closing, and tells what its ticks get from outside.
type menu struct {
	asked, steps    int
	pasted, dropped string
	chosen          input.Button
}

func (m *menu) update(t *engine.Tick) error {
	t.SetShortcuts(engine.Shortcuts{Fullscreen: input.Action{input.KeyF}})
	m.asked += t.Input.Presses(input.WindowClose)
	if t.Input.Repeated(input.KeyN) {
		m.steps++
	}
	if t.Input.Pressed(input.KeyV) {
		m.pasted = t.Clipboard()
		t.SetClipboard(strings.ToUpper(m.pasted))
	}
	m.dropped += strings.Join(t.Input.Dropped(), ",")
	if b, ok := t.Input.JustPressed(); ok {
		m.chosen = b
	}
	if t.Input.Pressed(input.KeyM) {
		mappings, err := input.LoadPadMappings(os.DirFS("."), "pads.txt")
		if err != nil {
			return err
		}
		t.Window.AddPadMappings(mappings)
	}
	if m.asked > 0 && t.Input.Pressed(input.KeyY) {
		return engine.Quit
	}
	return nil
}

func (m *menu) news(t *engine.Tick) string {
	const format = "asked=%d repeats=%t pasted=%s dropped=%s overlay=%t chosen=%v pad=%s "
	return fmt.Sprintf(format, m.asked, m.steps > 3, m.pasted, m.dropped, t.Overlay(), m.chosen, t.Window.PadName(0))
}
