package audio

import (
	"time"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/scene"
)

// A host runs the frames and ticks that a mixer keeps time with: the engine, or a program's own loop.
// The engine's soundSlot describes the methods.
type host interface {
	Card() (wanted bool, buffer time.Duration)
	Loop() *loop.Loop
	View() *scene.View
	Replaying() bool
	Hushed() bool
	Recorded() []byte
	Record(data []byte)
	Note(sound engine.PlayedSound)
}

// Of returns the mixer of the run that a tick belongs to, which may be kept for as long as that lasts.
// The first call opens the sound card. Make it in Start, or the first sounds may come before the card is ready.
func Of(t *engine.Tick) *Mixer {
	slot := private.Of(t).Sound(t)
	if slot == nil {
		panic("audio: Of needs a Tick that the engine has made: in a test, use package enginetest")
	}
	if d, ok := slot.Mixer().(*driver); ok {
		return d.mixer
	}
	d := newDriver(slot)
	slot.Fill(d)
	return d.mixer
}

// Config sets up a [Standalone]. The fields are Mute and SoundBuffer of [engine.Config].
type Config struct {
	Mute   bool
	Buffer time.Duration
}

// A Standalone is a mixer for a program that runs a loop of its own. Its Input hook stands for Game.Frame.
type Standalone struct {
	*Mixer
	driver *driver
}

// Open opens the sound card for a loop. If there is none, it says so in a line, and the mixer works in silence.
func Open(l *loop.Loop, config Config) *Standalone {
	d := newDriver(&ownLoop{loop: l, config: config})
	d.Ready()
	d.mixer.timeline.start(l.Instant()) // such a loop may idle before its first tick
	return &Standalone{Mixer: d.mixer, driver: d}
}

// Wrap returns the hooks to run the loop with: the same, but that they keep the mixer in step.
func (s *Standalone) Wrap(hooks loop.Hooks) loop.Hooks {
	wrapped := hooks
	wrapped.Input = func() error {
		s.driver.BeginFrame()
		defer s.driver.EndFrame()
		if hooks.Input == nil {
			return nil
		}
		return hooks.Input()
	}
	wrapped.Update = func(dt time.Duration) error {
		s.driver.BeginTick(dt)
		defer s.driver.EndTick()
		if hooks.Update == nil {
			return nil
		}
		return hooks.Update(dt)
	}
	return wrapped
}

// Close stops all sound, with no click.
func (s *Standalone) Close() { s.driver.Close() }

// ownLoop is a host with no scene and no recordings.
type ownLoop struct {
	loop   *loop.Loop
	config Config
}

func (o *ownLoop) Card() (bool, time.Duration) { return !o.config.Mute, o.config.Buffer }
func (o *ownLoop) Loop() *loop.Loop            { return o.loop }
func (*ownLoop) View() *scene.View             { return nil }
func (*ownLoop) Replaying() bool               { return false }
func (*ownLoop) Hushed() bool                  { return false }
func (*ownLoop) Recorded() []byte              { return nil }
func (*ownLoop) Record([]byte)                 {}
func (*ownLoop) Note(engine.PlayedSound)       {}
