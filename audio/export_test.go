package audio

import (
	"testing"
	"time"
)

// Speaker is what a stand-in for the sound card must be.
type Speaker = speaker

// UseSpeaker has the test's mixers open a stand-in for the sound card.
func UseSpeaker(t testing.TB, open func(time.Duration) (Speaker, error)) {
	real := openSpeaker
	openSpeaker = open
	t.Cleanup(func() { openSpeaker = real })
}

// GiveCard gives a session's mixer an output, which only a desktop's has otherwise.
func GiveCard(d interface{ Close() }, buffer time.Duration) {
	driver := d.(*driver)
	driver.output = openOutput(&driver.mixer.timeline, buffer)
}
