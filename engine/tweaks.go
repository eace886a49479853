package engine

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine/internal/tweaked"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/scene"
)

// tweakPrefix starts the name of each setting that is a change to a tweak.
const tweakPrefix = "takt/tweak/"

// A tweakPanel is package tweak, as the engine knows it.
type tweakPanel interface {
	Input(events []input.Event) []input.Event
	Visible() bool
	Show(over *scene.Scene)

	// TypeOf returns "" if the game has no such tweak.
	TypeOf(name string) string
	// Replay makes a recorded change, and reports whether that fits the tweak.
	Replay(name string, change tweaked.Change) bool
	Keep() []byte
	// TakeOver is told whether the replay was the play so far, and not a recording of the user's.
	TakeOver(caughtUp bool)
	// Unsaved returns, as Go, the changes that the player has made and not printed.
	Unsaved() string
}

// A tweakSlot is where package tweak puts its panel. It is empty in a game that has no tweaks.
// Its exported methods are for that package.
type tweakSlot struct {
	session *Session
	desktop *desktop // nil if there is no window
	panel   tweakPanel
	kept    []byte // by the game before it was rebuilt
}

// input shows a frame's events to the panel, before Game.Frame, and returns those that it has no use for.
func (s *tweakSlot) input(events []input.Event) []input.Event {
	if s.panel == nil {
		return events
	}
	return s.panel.Input(events)
}

// printUnsaved is called when a run ends for good, so that no change is lost with it.
func (s *tweakSlot) printUnsaved() {
	if s.panel != nil {
		fmt.Print(s.panel.Unsaved())
	}
}

// keep returns what a rebuilt game is to get through restore, before its Start, even if it starts afresh.
func (s *tweakSlot) keep() []byte {
	if s.panel == nil {
		return s.kept
	}
	return s.panel.Keep()
}

func (s *tweakSlot) restore(kept []byte) { s.kept = kept }

// takeOver is called when a replay's last tick has run, and the player gets the controls.
func (s *tweakSlot) takeOver() {
	if s.panel != nil {
		s.panel.TakeOver(s.session.tape.resumes)
	}
}

func (s *tweakSlot) visible() bool { return s.panel != nil && s.panel.Visible() }

func (s *tweakSlot) show(over *scene.Scene) {
	if s.panel != nil {
		s.panel.Show(over)
	}
}

// Panel returns what was given to Fill, or nil.
func (s *tweakSlot) Panel() tweakPanel { return s.panel }

// Fill puts the panel in the slot, and returns what was kept for it.
func (s *tweakSlot) Fill(panel tweakPanel) (kept []byte) {
	s.panel = panel
	s.session.tape.settings.tweaks.panel = panel
	return s.kept
}

// InFrame reports whether the call in progress is Game.Frame.
func (s *tweakSlot) InFrame() bool { return s.session.inFrame }

// Replaying reports whether the changes come from a recording.
func (s *tweakSlot) Replaying() bool { return s.session.replaying() }

// Locked reports whether the player may change nothing. A replay that has halted leaves the tweaks to the player.
func (s *tweakSlot) Locked() bool { return s.Replaying() && (s.desktop == nil || !s.desktop.halted) }

// CatchingUp reports whether that recording is the play so far, from before the game was rebuilt.
func (s *tweakSlot) CatchingUp() bool { return s.Replaying() && s.session.tape.resumes }

// Ticks returns how many have run, of all the session's games.
func (s *tweakSlot) Ticks() int { return s.session.tape.ticks }

// Window returns the game's.
func (s *tweakSlot) Window() Window { return s.session.frame.Window }

// Seen returns the input as Game.Frame last saw it.
func (s *tweakSlot) Seen() *input.State { return &s.session.live }

// Dev reports whether the game runs in a window under -dev.
func (s *tweakSlot) Dev() bool { return s.desktop != nil && s.desktop.config.Dev }

// Room returns the part of the window that the rest of the overlay leaves free. If that is not as high as the
// panel needs, it takes in the foot of the timing panel, which has nothing to click.
func (s *tweakSlot) Room(needed float32) (low, high mgl32.Vec2) {
	high = mgl32.Vec2{s.session.window[0], s.session.window[1]}
	if s.Locked() {
		high[1] -= replayBarHeight + replayBarInset
	}
	if s.desktop != nil {
		over := &s.desktop.overlay
		low[1] = max(min(over.bottom, high[1]-needed), over.bannersBottom)
	}
	return low, high
}

// Record puts a change into the recording, if there is one.
func (s *tweakSlot) Record(name string, change tweaked.Change) {
	if writer := s.session.tape.writer; writer != nil {
		data, _ := json.Marshal(change) // text and flags cannot fail
		writer.WriteSetting(recording.Setting{Name: tweakPrefix + name, Value: data})
	}
}

// Claim returns the recorded change that a tweak is to have as soon as the game first calls for it.
func (s *tweakSlot) Claim(name, typeName string) (change tweaked.Change, found bool) {
	settings := &s.session.tape.settings
	at := slices.IndexFunc(settings.due, func(due recording.Setting) bool { return due.Name == tweakPrefix+name })
	if at >= 0 {
		change = decodeChange(settings.due[at].Value)
	}
	if change.AtCall && change.Type == typeName {
		settings.due = slices.Delete(settings.due, at, at+1)
		return change, true
	}
	change, found = settings.tweaks.missed[name]
	return change, found
}
