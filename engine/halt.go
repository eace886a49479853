package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

const haltedFrameTime = time.Second / 30

var (
	errQuitEarly    = errors.New("the game quit before it had caught up with the play so far")
	errQuitInReplay = errors.New("the game quit in the replay")
)

// halt shows why a watched game cannot go on, over its last picture, until the run is stopped.
func (d *desktop) halt(ctx context.Context, fault error) {
	s, link := d.session, d.watch.link
	reason, _, _ := strings.Cut(fault.Error(), "\n")
	if p, ok := errors.AsType[*caughtPanic](fault); ok {
		cli.Warn(p.headline() + "\n" + p.trace() + "\n")
	} else {
		cli.Warn(fault.Error())
	}
	link.Halted(s.completed, reason)
	d.overlay.watch.fault = fault.Error()
	d.overlay.watch.advice = d.haltAdvice()
	d.halted = true
	s.sound.mixer.Hush()
	d.remote.bar.hidden = true
	d.window.CaptureCursor(false)
	d.window.SetCursor(window.ArrowCursor)
	d.gpu.end()
	d.blend = 1

	// Each picture asks less of the game than the one before, which may be too broken to give it.
	pictures := []func(){d.finishTick, func() { s.stages = nil }, func() { s.game.Scene = scene.New() }}
	draw := func() error { return d.draw(&d.screen, false) }
	works := false
	var clock loop.SystemClock
	for ; ctx.Err() == nil && !d.window.ShouldClose(); clock.Sleep(clock.Now() + haltedFrameTime) {
		d.inputHalted(d.pump())
		d.saveState()
		d.overlay.watch.message = link.Message()
		if d.window.Minimised() {
			continue
		}
		works = works && guard(draw) == nil
		for !works && len(pictures) > 0 {
			prepare := pictures[0]
			pictures = pictures[1:]
			gl.Reset()
			works = guard(func() error {
				prepare()
				return draw()
			}) == nil
		}
		d.window.Swap(1)
	}
}

// inputHalted lets the player mend a tweak, and try again. None of it reaches the game's functions.
func (d *desktop) inputHalted(events []input.Event) {
	tweaks := &d.session.tweaks
	events = tweaks.input(events)
	d.window.CaptureCursor(false) // hiding the panel may have captured it
	for _, key := range takeOverKeys {
		if slices.Contains(events, input.Press(key)) {
			tweaks.takeOver()
			d.watch.kept.Desk.Replay = replayState{} // in a replay, Enter takes over
			d.saveState()
			d.watch.link.AskRetry()
		}
	}
}

// finishTick readies the game's scene to be drawn, if a tick was left in the middle.
func (d *desktop) finishTick() {
	s := d.session
	if s.inTick {
		s.game.Scene.EndTick(0)
	}
	if d.recorder.Len() == 0 {
		s.stages = nil // what they draw with may never have been made
	}
}

// haltAdvice says what Enter does, and on a second line what a save and F5 do.
func (d *desktop) haltAdvice() string {
	s := d.session
	given := d.watch.link.Start.Ticks

	enter := "Enter tries again from just before this"
	if s.completed == 0 {
		enter = "Enter starts again"
	}
	if s.tweaks.panel != nil {
		enter += ", with any tweak that you change now"
	}
	if s.completed < given {
		enter += ", and drops the rest of the play"
	}

	save := fmt.Sprintf("The next save goes back to just before this, after %d ticks.", s.completed)
	switch {
	case given > 0 && !d.watch.playing:
		const format = "Stopped after %d of the %d ticks played so far. The next save plays them all again."
		save = fmt.Sprintf(format, min(s.completed, given), given)
	case s.completed == 0 || !d.watch.playing:
		save = "The next save starts the game again."
	}
	return enter + ".\n" + save + " F5 starts afresh."
}
