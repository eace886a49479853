package input

import "github.com/go-gl/mathgl/mgl32"

// A Kind tells what an event reports. The numbers are part of the recording format.
type Kind uint8

// The kinds of event, with the fields that each uses.
const (
	Pushed    Kind = iota // Button now has Value, from 0 for up to 1 for down
	Held                  // the same, but it does not count as a press
	Moved                 // the cursor is at XY
	Recentred             // the next Moved is a jump, not a movement
	Scrolled              // the wheel turned by XY
	Typed                 // Rune was typed
	Tapped                // Button was pressed and let go; if it is held, it stays so
	Dropped               // the file at Path was dropped on the window
)

// An Event is one thing that the player did.
type Event struct {
	Kind   Kind
	Button Button
	Value  float32
	XY     mgl32.Vec2
	Rune   rune
	Path   string
}

// Press returns the event of b going down.
func Press(b Button) Event { return Event{Button: b, Value: 1} }

// Release returns the event of b coming up.
func Release(b Button) Event { return Event{Button: b} }

// Append adds e to a queue. A run of cursor movements keeps only its ends, which add up the same.
func Append(queue []Event, e Event) []Event {
	if n := len(queue); n >= 2 && e.Kind == Moved && queue[n-1].Kind == Moved && queue[n-2].Kind == Moved {
		queue = queue[:n-1]
	}
	return append(queue, e)
}
