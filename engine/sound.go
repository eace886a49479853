package engine

import (
	"time"

	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/scene"
)

// soundSetting is the name under which a recording holds how far the sounds moved on for a tick, where that was not
// the tick's length.
const soundSetting = "takt/sound"

const (
	minSoundBuffer = 5 * time.Millisecond
	maxSoundBuffer = 250 * time.Millisecond
)

func usableSoundBuffer(d time.Duration) bool { return d >= minSoundBuffer && d <= maxSoundBuffer }

// A PlayedSound is one that a game has started, as it was set up by the end of that tick or frame.
type PlayedSound struct {
	Name   string
	Tick   int     // how many had run before, of all the session's games
	Volume float32 // as it is heard, with its group's and its distance; if it fades in, at the end of that
	Pan    float32 // as it is heard, too
	Pitch  float32
	Loop   bool
}

// Played returns the sounds that were started in the last [Session.Frame], or before the first in Game.Start.
// It is valid until the next.
func (s *Session) Played() []PlayedSound { return s.sound.played }

// A soundMixer is package audio, as the engine knows it.
type soundMixer interface {
	// Ready is called once the first game has started.
	Ready()
	BeginFrame()
	EndFrame()
	BeginTick(dt time.Duration)
	EndTick()
	// Hush stops all sound until the next frame.
	Hush()
	Close()
}

// noSound is the mixer of a game that has none.
type noSound struct{}

func (noSound) Ready()                  {}
func (noSound) BeginFrame()             {}
func (noSound) EndFrame()               {}
func (noSound) BeginTick(time.Duration) {}
func (noSound) EndTick()                {}
func (noSound) Hush()                   {}
func (noSound) Close()                  {}

// A soundSlot is where package audio puts its mixer. Its exported methods are for that package.
type soundSlot struct {
	session *Session
	desktop *desktop // nil if there is no window, and then there is no sound card either
	mixer   soundMixer
	played  []PlayedSound
	inTick  bool // which here takes in the Start of any game that the tick switches to
}

func (s *soundSlot) beginTick() {
	s.inTick = true
	s.mixer.BeginTick(s.session.tape.tick.Dt)
}

func (s *soundSlot) endTick() {
	s.inTick = false
	s.mixer.EndTick()
}

// Mixer returns what was given to Fill, or else a noSound.
func (s *soundSlot) Mixer() soundMixer { return s.mixer }

// Fill puts the mixer in the slot, and tells it of the frame or tick that is in progress.
func (s *soundSlot) Fill(mixer soundMixer) {
	s.mixer = mixer
	switch {
	case s.session.inFrame:
		mixer.BeginFrame()
	case s.inTick:
		s.beginTick()
	}
}

// Card reports whether the sound card is to be opened, and with what buffer.
func (s *soundSlot) Card() (wanted bool, buffer time.Duration) {
	if s.desktop == nil {
		return false, 0
	}
	return !s.desktop.config.Mute, s.desktop.config.SoundBuffer
}

// Loop returns the session's.
func (s *soundSlot) Loop() *loop.Loop { return s.session.loop }

// View returns the default view of the game that is running.
func (s *soundSlot) View() *scene.View { return &s.session.game.Scene.View }

// Replaying reports whether the ticks come from a recording.
func (s *soundSlot) Replaying() bool { return s.session.replaying() }

// Hushed reports whether the ticks do not come at the pace that the game has set.
func (s *soundSlot) Hushed() bool {
	return s.session.seeking || s.desktop != nil && (s.desktop.remote.paused || s.desktop.remote.doublings != 0)
}

// Recorded returns what was given to Record in the tick that is being replayed, or nil.
func (s *soundSlot) Recorded() []byte {
	due, _ := s.session.tape.settings.take(soundSetting)
	return due.Value
}

// Record puts data into any recording, with the tick in progress.
func (s *soundSlot) Record(data []byte) {
	s.session.tape.writer.WriteSetting(recording.Setting{Name: soundSetting, Value: data})
}

// Note keeps a sound for [Session.Played].
func (s *soundSlot) Note(sound PlayedSound) {
	if s.desktop == nil && !s.session.seeking {
		sound.Tick = s.session.completed
		s.played = append(s.played, sound)
	}
}
