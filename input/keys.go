package input

// Keys are named for their place on a US keyboard, whatever the layout. The numbers are GLFW's,
// and are part of the recording format.
const (
	KeySpace        Button = 32
	KeyApostrophe   Button = 39
	KeyComma        Button = 44
	KeyMinus        Button = 45
	KeyPeriod       Button = 46
	KeySlash        Button = 47
	KeySemicolon    Button = 59
	KeyEqual        Button = 61
	KeyLeftBracket  Button = 91
	KeyBackslash    Button = 92
	KeyRightBracket Button = 93
	KeyGrave        Button = 96
	KeyWorld1       Button = 161
	KeyWorld2       Button = 162
)

// The digits above the letters.
const (
	Key0 Button = 48 + iota
	Key1
	Key2
	Key3
	Key4
	Key5
	Key6
	Key7
	Key8
	Key9
)

// The letters.
const (
	KeyA Button = 65 + iota
	KeyB
	KeyC
	KeyD
	KeyE
	KeyF
	KeyG
	KeyH
	KeyI
	KeyJ
	KeyK
	KeyL
	KeyM
	KeyN
	KeyO
	KeyP
	KeyQ
	KeyR
	KeyS
	KeyT
	KeyU
	KeyV
	KeyW
	KeyX
	KeyY
	KeyZ
)

// The keys that edit and move.
const (
	KeyEscape Button = 256 + iota
	KeyEnter
	KeyTab
	KeyBackspace
	KeyInsert
	KeyDelete
	KeyRight
	KeyLeft
	KeyDown
	KeyUp
	KeyPageUp
	KeyPageDown
	KeyHome
	KeyEnd
)

// The locks and their neighbours.
const (
	KeyCapsLock Button = 280 + iota
	KeyScrollLock
	KeyNumLock
	KeyPrintScreen
	KeyPause
)

// The function keys.
const (
	KeyF1 Button = 290 + iota
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
)

// The number pad.
const (
	KeyNumpad0 Button = 320 + iota
	KeyNumpad1
	KeyNumpad2
	KeyNumpad3
	KeyNumpad4
	KeyNumpad5
	KeyNumpad6
	KeyNumpad7
	KeyNumpad8
	KeyNumpad9
	KeyNumpadDecimal
	KeyNumpadDivide
	KeyNumpadMultiply
	KeyNumpadSubtract
	KeyNumpadAdd
	KeyNumpadEnter
	KeyNumpadEqual
)

// The modifiers.
const (
	KeyLeftShift Button = 340 + iota
	KeyLeftControl
	KeyLeftAlt
	KeyLeftSuper
	KeyRightShift
	KeyRightControl
	KeyRightAlt
	KeyRightSuper
	KeyMenu
)
