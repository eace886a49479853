package tweak

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/input"
)

const panelKey = input.KeyF4

// A sieve parts the panel's input from the game's. A button belongs to one of them from its press to its release.
type sieve struct {
	begun  bool
	cursor mgl32.Vec2
	taken  buttons // that are down, and the panel's
	passed buttons // and the game's, of the keyboard and the mouse
	jumped bool    // the next movement is none, but a jump
	behind bool    // movements have been kept from the game
	freed  bool    // the panel has taken the cursor out of capture

	events []input.Event // for the game, in this frame
}

type buttons []input.Button

func (list *buttons) set(b input.Button, down bool) {
	*list = slices.DeleteFunc(*list, func(other input.Button) bool { return other == b })
	if down {
		*list = append(*list, b)
	}
}

func isMouse(b input.Button) bool { return b >= input.MouseLeft && b < input.CursorCaptured }

func isShift(b input.Button) bool { return b == input.KeyLeftShift || b == input.KeyRightShift }

// begin catches up with what the game was given before it had any tweak.
func (s *sieve) begin(seen *input.State) {
	s.begun = true
	s.cursor = seen.Cursor()
	held := *seen
	held.Clear() // or a tap would count as down
	for b := range input.CursorCaptured {
		s.passed.set(b, held.Down(b))
	}
}

func (s *sieve) shiftIsDown() bool {
	return slices.ContainsFunc(s.taken, isShift) || slices.ContainsFunc(s.passed, isShift)
}

// pass gives an event to the game. If that needs the cursor, the game's first jumps to where it is by now.
func (s *sieve) pass(e input.Event) {
	needsCursor := e.Kind == input.Moved || e.Kind == input.Scrolled || isMouse(e.Button)
	if s.behind && needsCursor {
		s.behind = false
		s.events = append(s.events, input.Event{Kind: input.Recentred})
		if !s.jumped || e.Kind != input.Moved {
			s.events = append(s.events, input.Event{Kind: input.Moved, XY: s.cursor})
		}
	}
	s.events = append(s.events, e)
}

func (s *sieve) follow(e input.Event) {
	switch e.Kind {
	case input.Moved:
		s.cursor = e.XY
		s.jumped = false
	case input.Recentred:
		s.jumped = true
	}
}

// Input acts on a frame's events, and returns those that are the game's.
func (p *panel) Input(events []input.Event) []input.Event {
	if len(p.tweaks) == 0 {
		return events
	}
	if !p.started {
		p.started = true
		p.shown = p.host.Dev()
	}
	s := &p.sieve
	if !s.begun {
		s.begin(p.host.Seen())
	}
	if p.host.Window().CursorCaptured() { // and so it is the game's again
		s.freed = false
		p.endDrag()
	}
	p.layout.fit(p.host.Room(leastRoom))

	s.events = s.events[:0]
	for _, e := range events {
		if !p.takes(e) {
			s.pass(e)
		}
		s.follow(e)
	}
	p.printed = p.printed && p.pointedAt().part == onPrint
	p.recordEdits()
	return s.events
}

// takes acts on an event, and reports whether it was the panel's.
func (p *panel) takes(e input.Event) bool {
	s := &p.sieve
	switch e.Kind {
	case input.Pushed, input.Held:
		if e.Value > 0 {
			return p.takesPress(e.Button)
		}
		return p.takesRelease(e.Button)
	case input.Tapped:
		isDown := slices.Contains(s.passed, e.Button)
		taken := p.takesPress(e.Button)
		if !isDown {
			p.takesRelease(e.Button)
		}
		return taken
	case input.Moved, input.Recentred:
		if !s.freed && !slices.ContainsFunc(s.taken, isMouse) {
			return false
		}
		if e.Kind == input.Moved {
			p.dragBy(e.XY.Sub(s.cursor))
		}
		s.behind = true
		return true
	case input.Scrolled:
		if !p.hasMouse() {
			return false
		}
		p.scrollBy(-e.XY[1] * rowsPerNotch)
		return true
	}
	return false
}

func (p *panel) takesPress(b input.Button) bool {
	s := &p.sieve
	switch {
	case slices.Contains(s.taken, b):
	case slices.Contains(s.passed, b):
		return false
	case b == panelKey:
		p.toggle()
	case isShift(b) && p.drag.part != outside:
	case isMouse(b) && p.hasMouse():
		if b == input.MouseLeft {
			p.click(p.pointedAt())
		}
	default:
		s.passed.set(b, b < input.CursorCaptured)
		return false
	}
	s.taken.set(b, true)
	return true
}

func (p *panel) takesRelease(b input.Button) bool {
	s := &p.sieve
	taken := slices.Contains(s.taken, b)
	s.taken.set(b, false)
	s.passed.set(b, false)
	if b == input.MouseLeft {
		p.endDrag()
	}
	return taken
}

// hasMouse reports whether the cursor is on the panel, or a button that went down there is still held.
func (p *panel) hasMouse() bool {
	return slices.ContainsFunc(p.sieve.taken, isMouse) || p.pointedAt().part != outside
}

// pointedAt returns what a click would be on.
func (p *panel) pointedAt() spot {
	if !p.shown || p.host.Window().CursorCaptured() || slices.ContainsFunc(p.sieve.passed, isMouse) {
		return spot{part: outside}
	}
	return p.layout.spotAt(p.sieve.cursor)
}

// toggle shows or hides the panel. A captured cursor is free for as long as it is shown.
func (p *panel) toggle() {
	window := p.host.Window()
	p.shown = !p.shown
	p.endDrag()
	switch {
	case p.shown && window.CursorCaptured():
		window.CaptureCursor(false)
		p.sieve.freed = true
	case !p.shown && p.sieve.freed:
		window.CaptureCursor(true)
		p.sieve.freed = false
	}
}
