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
	scanned int // the value of plugs at the last scan
}

// plugs counts the times that a joystick has come or gone.
var plugs = 1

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
	return events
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
