// Package recording saves and reads all that a game's ticks can observe, and sums of what they made
// of it.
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
	formatVersion = 2
	maxFileSize   = 512 << 20
	maxText       = 1024
	maxEvents     = 1 << 20 // in one tick
	maxSettings   = 1 << 16 // from one tick to the next
	maxSums       = 1024
	maxViews      = 1 << 16
)

// MaxSetting is the most bytes that the value of a setting may have.
const MaxSetting = 16 << 20

// The bits of the byte that starts a tick, which say what follows it.
const (
	hasDt = 1 << iota
	hasView
	hasCameras
	hasChecksum // only in version 1
	hasEvents
	hasViews // not in version 1
	tickBits = 1<<iota - 1
)

// The bytes that start the other records.
const (
	settingMarker = 0x80
	nameMarker    = 0x81
	sumsMarker    = 0x82
	endMarker     = 0xFF
)

// A Header is what holds for a whole recording.
type Header struct {
	Seed      uint64
	View      [3]float32 // when the game started: see Tick
	Game      string     // its title and its own flags, for messages
	Processor string     // the kind that it ran on, since they round differently; empty in version 1
}

// A Tick is what came from outside the game before one tick ran.
type Tick struct {
	Dt     time.Duration
	View   [3]float32 // the window's logical width and height, and its pixel density
	Events []input.Event

	// What was done since the tick before to the cameras of the default view, and of those that were added.
	Cameras CameraChanges
	Views   []ViewChanges
}

// CameraFields is how many numbers a view's cameras, its place and its tags have. Version 1 has only the first
// CameraFieldsV1.
const (
	CameraFields   = 25
	CameraFieldsV1 = 12
)

// CameraChanges is new values for some of those numbers.
type CameraChanges struct {
	Changed uint32               // a bit for each of the fields that count
	Fields  [CameraFields]uint32 // a float is given as its bits
}

// ViewChanges is the changes to one of the views that were added.
type ViewChanges struct {
	View int // its place among them, from 0
	CameraChanges
}

// A Result is what was recorded from the start of one tick, or of the game, until the next tick.
type Result struct {
	Settings []Setting // in the order that they were recorded

	// Sums is the state that the tick left. One that is not listed is zero.
	Sums []Sum
	// HasSums is false if the tick never ended, and in all of version 1.
	HasSums bool
}

// A Setting is a value that the game had from elsewhere than its input.
type Setting struct {
	Name  string
	Value []byte
}

// A Sum stands for one part of the game's state.
type Sum struct {
	Name  string
	Value uint32
}
