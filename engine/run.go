package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/takt-engine/takt/engine/internal/atexit"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/mainthread"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/window"
)

// running guards against a Run from within a game.
var running bool

// A run is what Run holds while the game plays.
type run struct {
	Config
	*Session
	stop         context.CancelFunc
	conditions   map[string]string // the settings that it began with
	reachedLimit bool
	window       *window.Window
	renderer     *render.Renderer
	timer        *gl.Timer
	throttle     *gl.Throttle
	recorder     *timing.Recorder
	overlay      overlay
	screen       gl.Target
	random       *rand.Rand // for the load
	blend        float32
	hasGPU       bool // a software renderer's timer covers only a fraction of its work

	claimsEarly bool // the next back buffer is taken straight after the swap
}

// Run opens a window and plays the game until ctx is done, the window is closed, a limit of the
// game's Config is reached or the game returns an error. It returns the timing of the frames that
// ran, even with an error, or nil if none could. The timing file and the recording are completed
// even if the game panics or the display is lost.
//
// It must be called from the main goroutine, and may be called again once it has returned.
func Run(ctx context.Context, game Game) (report *timing.Report, err error) {
	if mainthread.Check(); running {
		panic("engine: only one Run at a time: use Tick.Switch to start another game")
	}
	running = true
	defer func() { running = false }()
	r, err := newRun(game.Config)
	if err != nil {
		return nil, err
	}
	defer r.closeWindow()
	ctx, r.stop = context.WithCancel(ctx)
	defer r.stop()

	r.conditions = r.settings(r.window)
	if played := r.tape.reader; played != nil {
		r.conditions["recording"] = fmt.Sprintf("%d-ticks-from-seed-%d", played.Ticks, played.Seed)
	}
	atexit.Set(func() {
		_, err := r.finish(failed, errDisplayLost)
		cli.Warn(err.Error())
	})
	cause := panicked // unless play returns
	defer func() {
		atexit.Set(nil)
		report, err = r.finish(cause, err)
	}()
	cause, err = r.play(ctx, game)
	return nil, err
}

// play runs the game, and says why it stopped.
func (r *run) play(ctx context.Context, game Game) (stopCause, error) {
	err := r.start(game, r.window)
	if err == nil {
		err = r.loop.Run(ctx, r.hooks())
	} else if errors.Is(err, Quit) {
		err = nil
	}
	if err == nil && r.Screenshot != "" {
		err = r.saveScreenshot()
	}
	switch {
	case err != nil:
		return failed, err
	case r.window.ShouldClose():
		return windowClosed, nil
	case r.quit:
		return gameQuit, nil
	case r.reachedLimit:
		return limitReached, nil
	}
	return interrupted, nil
}

func newRun(config Config) (*run, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	rows := 0
	if len(config.timingFiles()) > 0 {
		rows = timing.MaxRows
	}
	r := &run{Config: config, recorder: timing.NewRecorder(rows), random: rand.New(rand.NewPCG(config.Seed, 2))}
	config.Loop.Timing, r.overlay.shown = r.recorder, config.Overlay
	var err error
	if r.Session, err = newSession(config); err != nil {
		return nil, err
	}
	if r.window, err = window.Open(config.Window); err != nil {
		return nil, err
	}
	if r.renderer, err = render.New(render.Config{Samples: config.Window.Samples, Reload: config.Dev, Background: r.window.Background}); err != nil {
		r.window.Close()
		return nil, err
	}
	r.timer, r.throttle = gl.NewTimer(), gl.NewThrottle(cmp.Or(config.FramesAhead, 1))
	r.hasGPU = !timing.Software(r.renderer.Info().Renderer)
	r.measureWindow()
	return r, nil
}

func (r *run) closeWindow() {
	r.timer.Delete()
	r.throttle.Delete()
	r.renderer.Close()
	r.window.Close()
}

func (r *run) measureWindow() {
	if size := r.window.Size(); size[0] > 0 && size[1] > 0 {
		r.view, r.screen = [3]float32{size[0], size[1], r.window.Density()}, gl.Screen(r.window.Pixels())
	}
}

func (r *run) hooks() loop.Hooks {
	shown := r.window.Presentations()
	r.claimsEarly = r.hasGPU && shown == nil
	return loop.Hooks{
		Display: r.display, Input: r.poll, Update: r.update, Render: r.render,
		Finish: gl.Finish, Present: r.present, Shown: shown,
	}
}

func (r *run) display() loop.Display {
	return loop.Display{VSync: r.window.VSync(), Rate: r.window.RefreshRate(), Minimised: r.window.Minimised()}
}

func (r *run) poll() error {
	events := r.window.Poll()
	if r.window.ShouldClose() {
		return Quit
	}
	for _, e := range events {
		switch e {
		case input.Press(input.KeyF3):
			r.overlay.shown = !r.overlay.shown
		case input.Press(input.KeyF11):
			r.window.SetFullscreen(!r.window.Fullscreen())
		}
	}
	r.measureWindow()
	if r.Frames > 0 && r.recorder.Len()+1 >= int64(r.Frames) || r.Duration > 0 && r.loop.Totals().Real >= r.Duration || r.Replayed() {
		r.reachedLimit = true
		r.stop() // after this frame
	}
	return r.input(events)
}

func (r *run) render(blend float32) error {
	r.blend = blend
	if r.Replayed() {
		r.reachedLimit = true
		r.stop()
	}
	r.burn()
	for frame, gpu, ok := r.timer.Next(); ok; frame, gpu, ok = r.timer.Next() {
		r.recorder.SetGPU(frame, gpu)
	}
	if r.hasGPU {
		r.timer.Begin(r.recorder.Len())
	}
	err := r.draw(&r.screen, false)
	r.timer.End()
	r.recorder.AddDrawCalls(r.renderer.Draws())
	if r.loop.Holding() {
		gl.Flush()
	}
	if r.Dev && err == nil {
		if err = gl.Check(); err != nil {
			return fmt.Errorf("in frame %d: %w", r.recorder.Len(), err)
		}
	}
	return err
}

func (r *run) draw(target *gl.Target, complete bool) error {
	world, density := r.game.Scene, r.window.Density()
	size := r.window.Size()
	world.Resize(size, density)
	frame := render.Frame{Target: target, Blend: r.blend, Cursor: r.live.Cursor().Mul(density), Complete: complete, Raw: r.game.Draw}
	if r.Replayed() {
		frame.Blend = 1 // a replay ends on its last tick exactly
	}
	if err := r.renderer.Draw(world, frame); err != nil {
		return err
	}
	if over := r.overlay.update(size, density, r.recorder, r.renderer.Problem()); over != nil {
		return r.renderer.DrawOver(over)
	}
	return nil
}

func (r *run) burn() {
	least, most := r.Load[0], max(r.Load[0], r.Load[1])
	if most > 0 {
		defer r.loop.Span("load").End()
		clock := cmp.Or[loop.Clock](r.Config.Loop.Clock, loop.SystemClock{})
		clock.Spin(clock.Now() + least + time.Duration(r.random.Int64N(int64(most-least)+1)))
	}
}

func (r *run) present(refreshes int) {
	r.window.Swap(refreshes)
	if !r.window.VSync() {
		return
	}
	if r.claimsEarly {
		// Many drivers wait for the display not in the swap, but when the next frame is first drawn
		// into. Drawing now has that wait come before the input is read, and where the loop sees it.
		r.screen.Bind()
		gl.Clear(0, 0, 0)
	}
	r.throttle.Wait()
}

// saveScreenshot draws the last frame again off screen: a window's own pixels are undefined after
// the swap, and wherever it is covered.
func (r *run) saveScreenshot() error {
	target, err := gl.NewTarget(r.screen.Size(), r.Window.Samples)
	if err != nil {
		return err
	}
	defer target.Delete()
	if err := r.draw(target, true); err != nil {
		return err
	}
	return files.WritePNG(r.Screenshot, target.Read())
}
