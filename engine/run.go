package engine

import (
	"context"
	"errors"
	"time"

	"github.com/takt-engine/takt/engine/internal/atexit"
	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/internal/mainthread"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/loop/timing"
)

// running guards against a Run from within a game.
var running bool

// Run opens a window and plays the game until ctx is done, the window is closed, a limit of the
// game's Config is reached or the game returns an error. It returns the timing of the frames that
// ran, even with an error, or nil if none could. The timing file and the recording are completed
// even if the game panics or the display is lost.
//
// It must be called from the main goroutine, and may be called again once it has returned.
func Run(ctx context.Context, game Game) (report *timing.Report, err error) {
	mainthread.Check()
	if running {
		panic("engine: only one Run at a time: use Tick.Switch to start another game")
	}
	running = true
	defer func() { running = false }()

	d, err := openDesktop(game.Config)
	if err != nil {
		return nil, err
	}
	defer d.close()
	ctx, d.stop = context.WithCancel(ctx)
	defer d.stop()

	atexit.Set(func() {
		_, err := d.finish(failed, errDisplayLost)
		cli.Warn(err.Error())
	})
	cause := panicked // unless play returns
	defer func() {
		atexit.Set(nil)
		report, err = d.finish(cause, err)
		if !d.watch.isReplaced() {
			d.session.tweaks.printUnsaved()
		}
		if err != nil && d.watch.isOver() { // which must not look like a crash to takt watch
			cli.Warn(err.Error())
			err = nil
		}
	}()
	if d.watch != nil {
		cause = d.playWatched(ctx, game)
	} else {
		cause, err = d.play(ctx, game, d.window)
	}
	return nil, err
}

// play runs the game, and says why it stopped.
func (d *desktop) play(ctx context.Context, game Game, w host) (stopCause, error) {
	err := d.begin(ctx, game, w)
	if err == nil {
		context.AfterFunc(ctx, func() { d.session.loop.Post(func() {}) }) // to end a wait for events
		err = d.session.loop.Run(ctx, d.hooks())
	} else if errors.Is(err, Quit) {
		err = nil
	}
	if err == nil && d.config.Screenshot != "" {
		err = d.saveScreenshot()
	}
	switch {
	case err != nil:
		return failed, err
	case d.window.ShouldClose():
		return windowClosed, nil
	case d.session.quit:
		return gameQuit, nil
	case d.reachedLimit:
		return limitReached, nil
	}
	return interrupted, nil
}

// begin starts the game, and brings it to where its first frame is.
func (d *desktop) begin(ctx context.Context, game Game, w host) error {
	skips := d.config.Seek > 0 || d.watch.catchesUp()
	if !skips { // the profile covers the loading, but not what the timing leaves out on purpose
		if err := d.profile.start(d.config.Profile); err != nil {
			return err
		}
	}
	err := d.session.start(game, w)
	private.Of(&d.session.frame).desktop = d
	if err != nil || !skips {
		return err
	}

	if d.watch.catchesUp() {
		err = d.resume(ctx)
	} else {
		err = d.seek(ctx, func() bool { return d.session.tape.isBefore(d.config.Seek) })
	}
	if err != nil {
		return err
	}
	return d.profile.start(d.config.Profile)
}

// seek is [Session.seek] with a window that still answers. It returns Quit if the run is stopped meanwhile.
func (d *desktop) seek(ctx context.Context, goesOn func() bool) error {
	const pumpEvery = 50 * time.Millisecond
	nextPump := d.clock.Now() + pumpEvery
	closed := false
	err := d.session.seek(func() bool {
		if now := d.clock.Now(); now >= nextPump {
			nextPump = now + pumpEvery
			d.remote.keys.Apply(d.pump()...)
			closed = d.window.ShouldClose()
		}
		return !closed && ctx.Err() == nil && goesOn()
	})
	d.remote.stand()
	if err == nil && (closed || ctx.Err() != nil) {
		return Quit
	}
	return err
}
