package input

import "github.com/go-gl/mathgl/mgl32"

// The share of their travel over which sticks and triggers read as at rest.
const (
	stickDeadZone   = 0.2
	triggerDeadZone = 0.05
)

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

func (p *Pad) hasTrigger(i int) bool { return p.hadTrigger[i] || p.Axes[4+i] != 0 }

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
	for i := range 2 {
		// A round dead zone keeps the stick's direction; one for each axis would pull it straight.
		stick := mgl32.Vec2{p.Axes[2*i], p.Axes[2*i+1]}
		stick = stick.Mul(beyond(stick.Len(), stickDeadZone) / max(stick.Len(), stickDeadZone))
		copy(values[int(LeftStickLeft-PadA)+4*i:], []float32{max(-stick[0], 0), max(stick[0], 0), max(-stick[1], 0), max(stick[1], 0)})
		if p.hasTrigger(i) {
			values[int(LeftTrigger-PadA)+i] = beyond((p.Axes[4+i]+1)/2, triggerDeadZone)
		}
	}
	return values
}

// beyond rescales the travel past a dead zone to run from 0 to 1.
func beyond(travel, deadZone float32) float32 {
	return mgl32.Clamp((travel-deadZone)/(1-deadZone), 0, 1)
}
