package engine

import (
	"context"
	"errors"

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
	if err := d.profile.start(game.Config.Profile); err != nil {
		return nil, err
	}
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
	}()
	cause, err = d.play(ctx, game)
	return nil, err
}

// play runs the game, and says why it stopped.
func (d *desktop) play(ctx context.Context, game Game) (stopCause, error) {
	err := d.session.start(game, d.window)
	private.Of(&d.session.frame).desktop = d
	if err == nil {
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
