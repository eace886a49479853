package engine

import (
	"cmp"
	"math"
	"sync/atomic"
	"time"

	"github.com/takt-engine/takt/input"
)

const (
	// idleCheck is how often an idle desktop looks at what does not wake it: saved files, and takt watch.
	idleCheck = time.Second / 4
	// ticksToSettle is one tick to act on a change, and one in which things glide to rest.
	ticksToSettle = 2
)

// Redraw asks for more frames under Config.DrawOnChange, at least until the next tick has run and been drawn.
// Call it in every tick of something that moves by itself. From another goroutine, use Loop.Post.
func (t *Tick) Redraw() { t.session.unrest.stir() }

// unrest is what is still to be done about the last change, before the picture stands still.
type unrest struct {
	owedTicks int
	owesFrame bool
	posted    atomic.Bool // by any goroutine
}

func (u *unrest) stir() {
	u.owedTicks = ticksToSettle
	u.owesFrame = true
}

// beginFrame takes the frame's events.
func (u *unrest) beginFrame(events []input.Event) {
	u.owesFrame = false
	if len(events) > 0 {
		u.stir()
	}
}

func (u *unrest) beginTick() {
	u.owedTicks = max(u.owedTicks-1, 0)
	if u.owedTicks > 0 {
		u.owesFrame = true // for Game.Frame to see what this tick does
	}
}

// idle is loop.Hooks.Idle under Config.DrawOnChange.
func (d *desktop) idle() bool {
	unrest := &d.session.unrest
	if unrest.posted.Swap(false) || d.renderer.Outdated() {
		unrest.stir()
	}
	owesTicks := unrest.owedTicks > 0 && !d.session.loop.Paused()
	if unrest.owesFrame || owesTicks || d.keepsDrawing() {
		return false
	}
	if d.window.Wait(min(idleCheck, d.timeLeft())) {
		unrest.stir()
	}
	return true
}

// wake is loop.Hooks.Wake.
func (d *desktop) wake() {
	if !d.session.unrest.posted.Swap(true) {
		d.window.Wake()
	}
}

// keepsDrawing reports whether frames are needed, although nothing has happened.
func (d *desktop) keepsDrawing() bool {
	s := d.session
	countsFrames := d.config.Frames > 0
	timeIsUp := d.timeLeft() <= 0
	hasMessage := d.watch != nil && d.watch.link.Message() != d.overlay.watch.message
	return s.replaying() || s.overlayShown || countsFrames || timeIsUp || hasMessage || isPushed(&s.live)
}

// timeLeft returns how much longer Config.Duration lets the run go on.
func (d *desktop) timeLeft() time.Duration {
	return cmp.Or(d.config.Duration, math.MaxInt64) - (d.clock.Now() - d.beganAt)
}

// isPushed reports whether the player is holding any key, button or stick.
func isPushed(in *input.State) bool {
	for b := range input.PadConnected {
		if b != input.CursorCaptured && in.Value(b) > 0 {
			return true
		}
	}
	return false
}
