package input

import "github.com/go-gl/mathgl/mgl32"

// The share of their travel over which sticks and triggers read as at rest.
const (
	stickDeadZone   = 0.2
	triggerDeadZone = 0.05
)

// firstTriggerAxis is the left trigger's place in [Pad.Axes].
const firstTriggerAxis = 4

// A Pad is a gamepad as its driver reports it. The zero value is one that is not plugged in.
type Pad struct {
	Connected bool
	Buttons   [15]bool   // PadA to PadLeft
	Axes      [6]float32 // left x and y, right x and y, and the triggers, each from -1 to 1

	// An axis that a pad lacks reads 0, which for a trigger would be half way. So a trigger is at
	// rest until it has read anything else.
	hadTrigger [2]bool
}

// AppendChanges adds the events of the pad with that number going from p to next. Keep next for
// the call after: it learns from p which triggers the pad has.
func (p *Pad) AppendChanges(queue []Event, number int, next *Pad) []Event {
	for i := range next.hadTrigger {
		next.hadTrigger[i] = p.Connected && p.hasTrigger(i)
	}
	before := p.values()
	for i, value := range next.values() {
		if value != before[i] {
			queue = append(queue, Event{Button: (PadA + Button(i)).OnPad(number), Value: value})
		}
	}
	return queue
}

// hasTrigger takes a side: 0 for the left and 1 for the right.
func (p *Pad) hasTrigger(side int) bool {
	return p.hadTrigger[side] || p.Axes[firstTriggerAxis+side] != 0
}

// values returns how far each button is pushed, from PadA on.
func (p *Pad) values() (values [PadConnected - PadA + 1]float32) {
	if !p.Connected {
		return values
	}
	values[PadConnected-PadA] = 1
	for i, down := range p.Buttons {
		if down {
			values[i] = 1
		}
	}

	for side, first := range [...]Button{LeftStickLeft, RightStickLeft} {
		x, y := p.stick(side).Elem()
		directions := [...]float32{max(-x, 0), max(x, 0), max(-y, 0), max(y, 0)} // left, right, up, down
		copy(values[first-PadA:], directions[:])
	}
	for side, trigger := range [...]Button{LeftTrigger, RightTrigger} {
		if p.hasTrigger(side) {
			travel := (p.Axes[firstTriggerAxis+side] + 1) / 2
			values[trigger-PadA] = beyond(travel, triggerDeadZone)
		}
	}
	return values
}

// stick returns where a stick is, past a round dead zone. One for each axis would pull it straight.
func (p *Pad) stick(side int) mgl32.Vec2 {
	raw := mgl32.Vec2{p.Axes[2*side], p.Axes[2*side+1]}
	travel := raw.Len()
	return raw.Mul(beyond(travel, stickDeadZone) / max(travel, stickDeadZone))
}

// beyond rescales the travel past a dead zone to run from 0 to 1.
func beyond(travel, deadZone float32) float32 {
	return mgl32.Clamp((travel-deadZone)/(1-deadZone), 0, 1)
}
