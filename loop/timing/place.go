package timing

import (
	"fmt"
	"path"
	"strings"
)

// An Activity is what the loop's goroutine did while its frame was overdue.
type Activity string

// The activities, as the words that a hitch is explained with. Timing files hold these words, so they stay.
const (
	Busy                Activity = "busy"
	BlockedOnLock       Activity = "blocked on a lock" // of package sync: a mutex, a wait group or a condition
	BlockedOnChannel    Activity = "blocked on a channel"
	BlockedInSystemCall Activity = "blocked in a system call" // or on a pipe or the network
	Asleep              Activity = "asleep"
	InDriver            Activity = "in the driver" // OpenGL, or the window system
	InC                 Activity = "in C code"     // of any other library
	Collecting          Activity = "collecting garbage"
	NotRun              Activity = "not run by the system"
	CrowdedOut          Activity = "crowded out by the program's other work"

	// Uninterruptible is assembly, which Go cannot stop to take a stack. Its place is where the goroutine was next.
	Uninterruptible Activity = "busy in a long copy or other assembly"
)

// A Place is where the loop's goroutine spent most of a hitch. The zero Place is an unknown one.
type Place struct {
	Activity Activity `json:"activity,omitempty"`
	At       Call     `json:"at,omitzero"`     // the innermost line of the game's own code, or else of Takt's
	Stack    []Call   `json:"stack,omitempty"` // the innermost call first; it includes At
}

func (p Place) where() string {
	switch {
	case p.At == Call{}:
		return string(p.Activity)
	case p.Activity == Uninterruptible:
		return fmt.Sprintf("%s, near %s", p.Activity, p.At)
	}
	return fmt.Sprintf("%s in %s", p.Activity, p.At)
}

// A Call is one line of a stack.
type Call struct {
	Function string `json:"function"` // with its package's path
	File     string `json:"file"`
	Line     int    `json:"line"`
}

// String returns the call without its package and folder, as in "Enemy.findPath (enemy.go:88)".
func (c Call) String() string {
	_, name, _ := strings.Cut(path.Base(c.Function), ".")
	name = strings.NewReplacer("(*", "", ")", "", "[...]", "").Replace(name)
	return fmt.Sprintf("%s (%s:%d)", name, path.Base(c.File), c.Line)
}
