package engine

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/cli"
)

// The keys of a replay.
var (
	pauseKeys    = input.Action{input.KeySpace}
	stepKeys     = input.Action{input.KeyPeriod, input.KeyRight}
	slowerKeys   = input.Action{input.KeyDown, input.KeyMinus, input.KeyNumpadSubtract}
	fasterKeys   = input.Action{input.KeyUp, input.KeyEqual, input.KeyNumpadAdd}
	takeOverKeys = input.Action{input.KeyEnter, input.KeyNumpadEnter}
)

const (
	maxDoublings = 4 // of the speed, and as many halvings

	// The speeds that a loop accepts.
	slowestLoop = 0.01
	fastestLoop = 100

	longestHeld = time.Second / 10 // that a key counts as held in one frame: a slow frame is no long press
	barLingers  = 3 * time.Second  // after the last use, unless the replay is paused or at another speed
)

// A remote is the controls of a replay on the desktop.
//
// The game never sees its pause or its speed. They are put on the loop by hold, for the planning of a
// frame's ticks, and taken off by release before any of the game's functions is called.
type remote struct {
	session *Session
	keys    input.State // what the player does, which the game does not get
	bar     replayBar

	waitsAtEnd bool // the replay pauses on its last tick, and the run goes on
	waiting    bool // it has come to that

	paused    bool
	steps     int           // asked for in this frame
	doublings int           // of the speed; negative for halvings
	lingers   time.Duration // for how much longer the bar is shown
	standsAt  int           // the ticks that had run when it was last stopped, if any had

	holding             bool
	ownSpeed, heldSpeed float64 // the game's, and the loop's while it is held

	meddled string // what was first done that makes the timing unfit for a gate
}

// input acts on a frame's events.
func (r *remote) input(events []input.Event) error {
	r.keys.Clear()
	r.keys.Apply(events...)
	r.keys.Elapse(min(r.session.loop.Elapsed(), longestHeld))
	r.lingers = max(r.lingers-r.session.loop.Elapsed(), 0)
	moved := r.keys.Pressed(input.MoveLeft, input.MoveRight, input.MoveUp, input.MoveDown)
	if moved || slices.ContainsFunc(events, wakes) {
		r.lingers = barLingers
	}

	if r.keys.Pressed(takeOverKeys...) {
		return r.takeOver()
	}
	if r.keys.Presses(pauseKeys...)%2 == 1 {
		r.paused = !r.paused
	}
	if r.waitsAtEnd && r.session.Replayed() {
		r.wait()
	}
	r.steps = r.stepsAsked()
	if r.steps > 0 || r.paused {
		r.paused = true
		r.meddle("was paused")
	}
	r.doublings += r.keys.Presses(fasterKeys...) - r.keys.Presses(slowerKeys...)
	r.doublings = min(max(r.doublings, -maxDoublings), maxDoublings)
	if r.doublings != 0 {
		r.meddle("changed speed")
	}
	return nil
}

// wait keeps a replay that has ended paused, and says so once.
func (r *remote) wait() {
	if !r.waiting {
		cli.Warn("the replay is at its end: Enter takes over, and F5 plays it again")
	}
	r.waiting = true
	r.paused = true
}

// state returns what a rebuilt game is to get through restore.
func (r *remote) state() replayState {
	return replayState{Running: r.session.replaying(), Paused: r.paused, Doublings: r.doublings}
}

// restore also brings up the bar, which tells that this is still the replay.
func (r *remote) restore(state replayState) {
	r.paused = state.Paused
	r.doublings = state.Doublings
	r.lingers = barLingers
}

// wakes reports whether an event is the press of a key or a mouse button. A pad that is plugged in is not.
func wakes(e input.Event) bool { return e == input.Press(e.Button) && e.Button < input.PadA }

// stepsAsked counts each press of a step key, and the repeats of one that is held in a pause.
func (r *remote) stepsAsked() int {
	if r.paused && r.keys.Repeated(stepKeys...) {
		return max(r.keys.Presses(stepKeys...), 1)
	}
	return r.keys.Presses(stepKeys...)
}

func (r *remote) meddle(how string) {
	if r.meddled == "" {
		r.meddled = fmt.Sprintf("the replay %s at tick %d", how, r.session.tape.ticks)
	}
}

func (r *remote) takeOver() error {
	r.meddle("was taken over")
	r.paused = false
	r.doublings = 0
	r.steps = 0
	for _, key := range takeOverKeys {
		r.keys.Apply(input.Release(key))
	}
	r.session.tape.excuseTheRest()
	r.session.captureAsRecorded()
	return r.session.takeOver(&r.keys)
}

func (r *remote) speed() float64 { return math.Ldexp(1, r.doublings) }

// hold puts the pause and the speed on the loop.
func (r *remote) hold() {
	if !r.paused && r.doublings == 0 {
		return
	}
	l := r.session.loop
	r.holding = true
	r.ownSpeed = l.Speed()
	r.heldSpeed = min(max(r.ownSpeed*r.speed(), slowestLoop), fastestLoop)
	_ = l.SetSpeed(r.heldSpeed) // it is in range
	if r.paused {
		r.stand()
		l.SetPaused(true)
	}
	for ; r.steps > 0; r.steps-- {
		l.Step()
	}
}

// release leaves the loop as the game had it.
func (r *remote) release() {
	if !r.holding {
		return
	}
	l := r.session.loop
	r.holding = false
	if l.Speed() == r.heldSpeed { // or else a function that was posted has set it since
		_ = l.SetSpeed(r.ownSpeed)
	}
	if r.paused {
		l.SetPaused(false)
	}
}

// stand has the latest tick shown whole until the next has run, so that the picture never goes back.
func (r *remote) stand() { r.standsAt = r.session.tape.ticks }

func (r *remote) stands() bool { return r.standsAt > 0 && r.standsAt == r.session.tape.ticks }

// ended reports whether the run is over. A replay that is paused waits on its last tick.
func (r *remote) ended() bool { return r.session.Replayed() && !r.paused && !r.waitsAtEnd }
