package game

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
)

// A page says what one screen of the menu holds just now.
type page func(t *engine.Tick) content

type content struct {
	title, hint string
	rows        []row
	stays       bool // Escape does not leave it
}

// A row shows a name and any value. It has one of the other fields, which says what choosing it does.
type row struct {
	name, value string

	do     func()
	volume *int
	action *input.Action
	quits  bool
}

func (m *Menu) titlePage(*engine.Tick) content {
	return content{title: title, hint: fmt.Sprintf("Best score: %d", m.Save.Best), stays: true, rows: []row{
		{name: "Play", do: m.back},
		{name: "Settings", do: func() { m.open(m.settingsPage) }},
		{name: "Quit", quits: true},
	}}
}

func (m *Menu) pausePage(t *engine.Tick) content {
	restart := func() {
		t.Send(restartButtons[0]) // so that a tick does it, and a recording holds it
		m.back()
	}
	return content{title: "Paused", hint: "Escape goes on", rows: []row{
		{name: "Resume", do: m.back},
		{name: "Start again", do: restart},
		{name: "Settings", do: func() { m.open(m.settingsPage) }},
		{name: "Quit", quits: true},
	}}
}

func (m *Menu) settingsPage(t *engine.Tick) content {
	fullscreen := row{name: "Fullscreen", value: "off", do: func() { t.Window.SetFullscreen(!t.Window.Fullscreen()) }}
	if t.Window.Fullscreen() {
		fullscreen.value = "on"
	}
	resetKeys := func() {
		m.Save.Keys = usualKeys()
		m.save()
	}
	return content{title: "Settings", hint: "Enter changes, and Escape goes back", rows: []row{
		volumeRow("Music", &m.Save.Music),
		volumeRow("Effects", &m.Save.Effects),
		fullscreen,
		m.keyRow(t, "Left", &m.Save.Keys.Left),
		m.keyRow(t, "Right", &m.Save.Keys.Right),
		m.keyRow(t, "Jump", &m.Save.Keys.Jump),
		{name: "Reset the keys", do: resetKeys},
		{name: "Back", do: m.back},
	}}
}

func volumeRow(name string, volume *int) row {
	return row{name: name, value: fmt.Sprintf("‹  %d  ›", *volume), volume: volume}
}

func (m *Menu) keyRow(t *engine.Tick, name string, action *input.Action) row {
	const mostShown = 2
	if m.binding == action {
		return row{name: name, value: "press a button", action: action}
	}
	var labels []string
	for _, button := range (*action)[:min(len(*action), mostShown)] {
		labels = append(labels, t.Window.Label(button)) // as the player's keyboard has it
	}
	return row{name: name, value: cmp.Or(strings.Join(labels, " or "), "none"), action: action}
}
