package input

// A Button is anything that can be pushed: a key, a mouse or pad button, a trigger, or one
// direction of a stick, the wheel or the mouse.
type Button uint16

// The mouse buttons.
const (
	MouseLeft Button = 352 + iota
	MouseRight
	MouseMiddle
	MouseBack
	MouseForward
)

// CursorCaptured is down while the engine has the cursor captured, for mouse look.
const CursorCaptured Button = 360

// WindowClose is tapped when the player asks to close the window of a game that wants a say in that.
const WindowClose Button = 361

// The directions of the wheel and the mouse. Their value is how far they went in the tick, in
// notches or pixels, and they count as pressed and released in any tick in which they did.
const (
	WheelLeft Button = 368 + iota
	WheelRight
	WheelDown
	WheelUp
	MoveLeft
	MoveRight
	MoveUp
	MoveDown
)

// The parts of a gamepad, in the Xbox layout. Each stands for any pad: see [Button.OnPad].
const (
	PadA Button = 384 + iota
	PadB
	PadX
	PadY
	PadLeftBumper
	PadRightBumper
	PadBack
	PadStart
	PadGuide
	PadLeftThumb
	PadRightThumb
	PadUp
	PadRight
	PadDown
	PadLeft
	LeftStickLeft
	LeftStickRight
	LeftStickUp
	LeftStickDown
	RightStickLeft
	RightStickRight
	RightStickUp
	RightStickDown
	LeftTrigger
	RightTrigger
	PadConnected // down for as long as the pad is plugged in
)

// MaxPads is how many gamepads are told apart.
const MaxPads = 4

const (
	padStride   = 32
	buttonCount = PadA + padStride*(1+MaxPads)
)

// OnPad narrows a pad's button to one pad, counted from 0. It panics for any other button or pad.
func (b Button) OnPad(pad int) Button {
	if b < PadA || b > PadConnected || pad < 0 || pad >= MaxPads {
		panic("input: OnPad takes a gamepad's button and a pad from 0 to 3")
	}
	return b + Button(padStride*(1+pad))
}

// pushable reports whether b is something that a player pushes on purpose, and so may be bound and may repeat.
func (b Button) pushable() bool {
	isMotion := b >= MoveLeft && b <= MoveDown
	return !isMotion && b != CursorCaptured && b != WindowClose && b.onEveryPad() != PadConnected
}

// onEveryPad undoes [Button.OnPad], and leaves any other button as it is.
func (b Button) onEveryPad() Button {
	if shared, ofOnePad := onAnyPad(b); ofOnePad {
		return shared
	}
	return b
}

// An Action is the buttons that mean the same thing to a game.
type Action []Button

// An Axis is two opposite actions.
type Axis struct{ Minus, Plus Action }

// The usual ways to steer: arrows, WASD, the left stick and the direction pad.
var (
	// Horizontal is positive to the right.
	Horizontal = Axis{
		Minus: Action{KeyLeft, KeyA, LeftStickLeft, PadLeft},
		Plus:  Action{KeyRight, KeyD, LeftStickRight, PadRight},
	}
	// Vertical is positive downwards, as y is on screen.
	Vertical = Axis{
		Minus: Action{KeyUp, KeyW, LeftStickUp, PadUp},
		Plus:  Action{KeyDown, KeyS, LeftStickDown, PadDown},
	}
)
