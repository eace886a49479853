package input

import (
	"slices"
	"time"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"
)

// downAt is how far a stick or trigger must be pushed to count as down.
const downAt = 0.5

// A State is what is held now, and what has happened since it was last cleared.
// The zero value is ready to use.
type State struct {
	values            [buttonCount]float32
	presses, releases [buttonCount]uint16
	cursor            mgl32.Vec2
	cursorKnown       bool
	move, wheel       mgl32.Vec2
	text              []byte
	dropped           []string

	firstPressed Button
	hasPress     bool

	repeats     [buttonCount]bool
	untilRepeat [buttonCount]time.Duration // zero for a button that will not
	repeating   bool                       // one of them will
}

// Down reports whether any of the buttons is held. A tap that began and ended since the last tick
// counts as held for this one, so that it is never lost.
func (s *State) Down(buttons ...Button) bool { return s.Value(buttons...) >= downAt }

// Pressed reports whether any of the buttons went down since the last tick. For repeats, see [State.Repeated].
func (s *State) Pressed(buttons ...Button) bool { return s.Presses(buttons...) > 0 }

// Presses returns how many times the buttons went down since the last tick.
func (s *State) Presses(buttons ...Button) int {
	count := 0
	for _, b := range buttons {
		if b < buttonCount {
			count += int(s.presses[b])
		}
	}
	return count
}

// JustPressed returns the first button that went down since the last tick, to let the player choose one: a key,
// a mouse button, a turn of the wheel, or a part of a pad, in the form that stands for any pad.
// It is never a movement of the mouse, nor [CursorCaptured], [WindowClose] or [PadConnected].
func (s *State) JustPressed() (b Button, ok bool) { return s.firstPressed, s.hasPress }

// Released reports whether any of the buttons came up since the last tick.
func (s *State) Released(buttons ...Button) bool {
	return slices.ContainsFunc(buttons, func(b Button) bool { return b < buttonCount && s.releases[b] > 0 })
}

// Value returns how far the furthest of the buttons is pushed: 0 or 1 for a key, and anything
// between for a stick or trigger.
func (s *State) Value(buttons ...Button) float32 {
	var most float32
	for _, b := range buttons {
		switch {
		case b >= buttonCount:
		case b >= WheelLeft && b <= MoveDown:
			most = max(most, s.travel(b))
		case s.presses[b] > 0 && s.values[b] < downAt:
			most = max(most, 1)
		default:
			most = max(most, s.values[b])
		}
	}
	return most
}

// travel returns how far the wheel or the mouse went in a direction: negative for the opposite one.
func (s *State) travel(direction Button) float32 {
	// The directions come in pairs, with the negative one first.
	index := direction - WheelLeft
	axes := [...]float32{s.wheel.X(), s.wheel.Y(), s.move.X(), s.move.Y()}
	if index%2 == 0 {
		return -axes[index/2]
	}
	return axes[index/2]
}

// Axis returns the value of the plus side less that of the minus side.
func (s *State) Axis(a Axis) float32 { return s.Value(a.Plus...) - s.Value(a.Minus...) }

// Direction returns [Horizontal] and [Vertical] together, no longer on a diagonal than straight on.
func (s *State) Direction() mgl32.Vec2 {
	v := mgl32.Vec2{s.Axis(Horizontal), s.Axis(Vertical)}
	return v.Mul(1 / max(v.Len(), 1))
}

// Cursor returns the cursor's place in the window, in logical pixels from the top left.
func (s *State) Cursor() mgl32.Vec2 { return s.cursor }

// Move returns how far the mouse moved since the last tick, captured or not.
func (s *State) Move() mgl32.Vec2 { return s.move }

// Wheel returns how far the wheel turned since the last tick. Y is positive away from the player.
func (s *State) Wheel() mgl32.Vec2 { return s.wheel }

// Text returns what was typed since the last tick, as the keyboard's layout gives it.
func (s *State) Text() string { return string(s.text) }

// Dropped returns the paths of the files and folders that were dropped on the window since the last tick.
func (s *State) Dropped() []string { return s.dropped }

// Apply takes in events. Those of unknown buttons are ignored.
func (s *State) Apply(events ...Event) {
	for _, e := range events {
		switch e.Kind {
		case Pushed, Held:
			s.push(e.Button, e.Value, e.Kind == Pushed)
		case Tapped:
			s.tap(e.Button)
		case Moved:
			if s.cursorKnown {
				by := e.XY.Sub(s.cursor)
				s.move = s.move.Add(by)
				s.pulse(MoveLeft, by)
			}
			s.cursor = e.XY
			s.cursorKnown = true
		case Recentred:
			s.cursorKnown = false
		case Scrolled:
			s.wheel = s.wheel.Add(e.XY)
			s.pulse(WheelLeft, e.XY)
		case Typed:
			s.text = utf8.AppendRune(s.text, e.Rune)
		case Dropped:
			s.dropped = append(s.dropped, e.Path)
		}
	}
}

// pulse presses and releases the buttons, from first on, for the directions that by has.
func (s *State) pulse(first Button, by mgl32.Vec2) {
	for i, went := range [...]bool{by.X() < 0, by.X() > 0, by.Y() < 0, by.Y() > 0} {
		if went {
			b := first + Button(i)
			s.presses[b] = 1
			s.releases[b] = 1
			s.noteFirst(b)
		}
	}
}

func (s *State) push(b Button, value float32, counts bool) {
	if b >= buttonCount {
		return
	}
	wasDown := s.values[b] >= downAt
	isDown := value >= downAt
	if isDown && !wasDown && counts {
		s.presses[b]++
		s.noteFirst(b)
	} else if wasDown && !isDown {
		s.releases[b]++
	}
	s.values[b] = value

	if shared, ofOnePad := onAnyPad(b); ofOnePad {
		var most float32
		for own := shared + padStride; own < buttonCount; own += padStride {
			most = max(most, s.values[own])
		}
		s.push(shared, most, counts)
	}
}

func (s *State) tap(b Button) {
	if b >= buttonCount {
		return
	}
	s.presses[b]++
	s.noteFirst(b)
	if s.values[b] < downAt {
		s.releases[b]++
	}
	if shared, ofOnePad := onAnyPad(b); ofOnePad {
		s.tap(shared)
	}
}

// noteFirst is told of each press.
func (s *State) noteFirst(b Button) {
	if !s.hasPress && b.pushable() {
		s.firstPressed = b.onEveryPad()
		s.hasPress = true
	}
}

// onAnyPad returns the button that stands for b on all pads, if b is that of a single one.
func onAnyPad(b Button) (shared Button, ofOnePad bool) {
	return PadA + (b-PadA)%padStride, b >= PadA+padStride
}

// Clear forgets what happened and keeps what is held. Call it after each tick.
func (s *State) Clear() {
	clear(s.presses[:])
	clear(s.releases[:])
	clear(s.repeats[:])
	s.firstPressed = 0
	s.hasPress = false
	s.move = mgl32.Vec2{}
	s.wheel = mgl32.Vec2{}
	s.text = s.text[:0]
	s.dropped = nil // the game may keep the slice
}

// AppendCatchUp adds the events that bring s to what live holds, with no press and no movement.
// It is for a state that was given no events during a pause.
func (s *State) AppendCatchUp(queue []Event, live *State) []Event {
	for b, value := range live.values {
		if value != s.values[b] {
			queue = append(queue, Event{Kind: Held, Button: Button(b), Value: value})
		}
	}
	queue = append(queue, Event{Kind: Recentred})
	if live.cursorKnown {
		queue = append(queue, Event{Kind: Moved, XY: live.cursor})
	}
	return queue
}
