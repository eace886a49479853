// Package recording saves and reads all that a game's ticks can observe.
//
//	tape, err := recording.Open("run.rec")
//	if err != nil {
//		return err
//	}
//	for tape.More() {
//		tick := tape.Next()
//		state.Apply(tick.Events...)
//		fmt.Println(tick.Dt, state.Direction())
//		state.Clear()
//	}
//
// The engine does this for -record and -replay. The format is in docs/formats.md.
package recording

import (
	"time"

	"github.com/takt-engine/takt/input"
)

const (
	magic         = "TAKTREC\n"
	formatVersion = 1
	maxFileSize   = 512 << 20
	maxGame       = 1024
)

// The bits of the byte that starts a tick, which say what follows it.
const (
	hasDt = 1 << iota
	hasView
	hasLook
	hasChecksum
	hasEvents
	knownBits = 1<<iota - 1
	endMarker = 0xFF
)

// A Header is what holds for a whole recording.
type Header struct {
	Seed uint64
	View [3]float32 // when the game started: see Tick
	Game string     // its title and its own flags, for messages
}

// A Tick is what came from outside the game before one tick ran.
type Tick struct {
	Dt     time.Duration
	View   [3]float32 // the window's logical width and height, and its pixel density
	Events []input.Event

	// Look is the cameras' poses, if something other than a tick has moved them.
	Look    [12]float32
	HasLook bool

	// Checksum is that of the scene before the tick, about once a second.
	Checksum    uint32
	HasChecksum bool
}
