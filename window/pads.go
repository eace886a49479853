package window

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/takt-engine/takt/input"
)

// pads gives each gamepad the lowest free number, which it keeps until it is unplugged.
type pads struct {
	sticks  [input.MaxPads]glfw.Joystick
	states  [input.MaxPads]input.Pad
	names   [input.MaxPads]string
	scanned int // the value of plugs at the last scan
}

// plugs counts the times that a joystick has come or gone, or may have become a gamepad.
var plugs = 1

// PadName returns the name that its mapping gives a pad, counted from 0, or "" if that is not plugged in.
func (w *Window) PadName(pad int) string {
	if pad < 0 || pad >= input.MaxPads || !w.pads.states[pad].Connected {
		return ""
	}
	return w.pads.names[pad]
}

// AddPadMappings makes more pads known, those that are plugged in already too. A mapping replaces any earlier
// one for the same pad. They last until the last window is closed.
func (w *Window) AddPadMappings(mappings input.PadMappings) {
	w.handle()
	_ = attempt(func() { glfw.UpdateGamepadMappings(mappings.String()) }) // loading has checked them
	plugs++
}

func (p *pads) poll(events []input.Event) []input.Event {
	for number := range p.states {
		if p.states[number].Connected {
			events = p.read(events, number)
		}
	}

	if p.scanned == plugs {
		return events
	}
	p.scanned = plugs
	glfw.SetJoystickCallback(func(glfw.Joystick, glfw.PeripheralEvent) { plugs++ })
	return p.scan(events)
}

// scan gives a number to each gamepad that has none, while there are free ones.
func (p *pads) scan(events []input.Event) []input.Event {
	for stick := glfw.Joystick1; stick <= glfw.JoystickLast; stick++ {
		free := slices.IndexFunc(p.states[:], func(pad input.Pad) bool { return !pad.Connected })
		if free >= 0 && stick.IsGamepad() && !p.has(stick) {
			p.sticks[free] = stick
			events = p.read(events, free)
		}
	}
	for number, stick := range p.sticks {
		if p.states[number].Connected {
			p.names[number] = stick.GetGamepadName()
		}
	}
	return events
}

func (p *pads) anyConnected() bool {
	return slices.ContainsFunc(p.states[:], func(pad input.Pad) bool { return pad.Connected })
}

func (p *pads) has(stick glfw.Joystick) bool {
	for number, known := range p.sticks {
		if known == stick && p.states[number].Connected {
			return true
		}
	}
	return false
}

// read allocates, inside GetGamepadState, so only pads that are there are read.
func (p *pads) read(events []input.Event, number int) []input.Event {
	var next input.Pad
	if state := p.sticks[number].GetGamepadState(); state != nil {
		next.Connected = true
		next.Axes = state.Axes
		for i, action := range state.Buttons {
			next.Buttons[i] = action == glfw.Press
		}
	}
	events = p.states[number].AppendChanges(events, number, &next)
	p.states[number] = next
	return events
}
