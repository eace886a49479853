package input

import (
	"fmt"
	"strconv"
	"strings"
)

// nameRows has the names of each row of consecutive buttons, by the first of them.
var nameRows = map[Button]string{
	KeySpace:      "Space",
	KeyApostrophe: "Apostrophe",
	KeyComma:      "Comma Minus Period Slash 0 1 2 3 4 5 6 7 8 9",
	KeySemicolon:  "Semicolon",
	KeyEqual:      "Equal",
	KeyA:          "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z LeftBracket Backslash RightBracket",
	KeyGrave:      "Grave",
	KeyWorld1:     "World1 World2",
	KeyEscape:     "Escape Enter Tab Backspace Insert Delete Right Left Down Up PageUp PageDown Home End",
	KeyCapsLock:   "CapsLock ScrollLock NumLock PrintScreen Pause",
	KeyF1:         "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12",
	KeyNumpad0: "Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 " +
		"NumpadDecimal NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter NumpadEqual",
	KeyLeftShift:   "LeftShift LeftControl LeftAlt LeftSuper RightShift RightControl RightAlt RightSuper Menu",
	MouseLeft:      "MouseLeft MouseRight MouseMiddle MouseBack MouseForward",
	CursorCaptured: "CursorCaptured WindowClose",
	WheelLeft:      "WheelLeft WheelRight WheelDown WheelUp MoveLeft MoveRight MoveUp MoveDown",
	PadA: "PadA PadB PadX PadY PadLeftBumper PadRightBumper PadBack PadStart PadGuide PadLeftThumb PadRightThumb " +
		"PadUp PadRight PadDown PadLeft LeftStickLeft LeftStickRight LeftStickUp LeftStickDown " +
		"RightStickLeft RightStickRight RightStickUp RightStickDown LeftTrigger RightTrigger PadConnected",
}

// names maps each button to its constant's name, less any "Key".
var names = func() (all [buttonCount]string) {
	for first, row := range nameRows {
		copy(all[first:], strings.Fields(row))
	}
	for b := PadA; b <= PadConnected; b++ {
		for pad := range MaxPads {
			all[b.OnPad(pad)] = all[b] + "@" + strconv.Itoa(pad)
		}
	}
	return all
}()

// String returns a name such as "W", "MouseLeft" or, for the second pad alone, "PadA@1".
func (b Button) String() string {
	if b >= buttonCount || names[b] == "" {
		return "Button" + strconv.Itoa(int(b))
	}
	return names[b]
}

// MarshalText lets bindings be saved by name, as JSON for instance.
func (b Button) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads what [Button.String] writes, in any letter case.
func (b *Button) UnmarshalText(text []byte) error {
	for button := range buttonCount {
		if strings.EqualFold(button.String(), strings.TrimSpace(string(text))) {
			*b = button
			return nil
		}
	}
	return fmt.Errorf("unknown button %q: use a name such as W, Space, MouseLeft or PadA", text)
}
