package card

import (
	"errors"

	"golang.org/x/sys/windows"
)

// prepare counts the cards. With none, oto would play into nothing and not say so.
func prepare() error {
	cards, _, _ := windows.NewLazySystemDLL("winmm.dll").NewProc("waveOutGetNumDevs").Call()
	if uint32(cards) == 0 {
		return errors.New("there is no sound card")
	}
	return nil
}
