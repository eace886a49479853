package engine

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/window"
)

// A desktop hosts a session: it gives it a window's input, draws it there, and times its frames.
type desktop struct {
	config  Config
	session *Session
	clock   loop.Clock

	window   *window.Window
	screen   gl.Target
	renderer *render.Renderer
	throttle *gl.Throttle
	overlay  overlay
	remote   remote
	watch    *watch  // nil unless takt watch runs the game
	halted   bool    // under takt watch, by a fault of the game's
	notice   error   // a tool's, which the overlay shows
	blend    float32 // of the last frame

	recorder   *timing.Recorder
	conditions map[string]string // the settings that it began with
	gpu        gpuClock
	profile    profile
	hasGPU     bool       // a software renderer's timer covers only a fraction of its work
	random     *rand.Rand // for the load

	claimsEarly  bool // the next back buffer is taken straight after the swap
	stop         context.CancelFunc
	reachedLimit bool
	beganAt      time.Duration // by the clock, just before the first frame
}

func openDesktop(config Config) (*desktop, error) {
	watch, err := openWatch(&config)
	if err != nil {
		return nil, err
	}
	if err := config.check(); err != nil {
		return nil, err
	}
	rows := 0
	if len(config.timingFiles()) > 0 {
		rows = timing.MaxRows
	}
	recorder := timing.NewRecorder(rows)
	config.Loop.Timing = recorder
	config.Loop.ProfileLabels = config.Loop.ProfileLabels || config.Profile != ""
	session, err := newSession(config, watch.start())
	if err != nil {
		return nil, err
	}
	d := &desktop{
		config:   config,
		session:  session,
		clock:    cmp.Or[loop.Clock](config.Loop.Clock, loop.SystemClock{}),
		remote:   remote{session: session, waitsAtEnd: watch != nil},
		watch:    watch,
		recorder: recorder,
		random:   rand.New(rand.NewPCG(config.Seed, loadStream)),
	}
	session.tweaks.desktop = d
	session.sound.desktop = d
	if err := d.openWindow(); err != nil {
		return nil, err
	}

	d.conditions = config.settings(d.window)
	if samples := config.nodeSamples(d.hasGPU); samples > 0 {
		d.conditions["msaa"] = fmt.Sprintf("%d-for-nodes", samples)
	}
	if played := session.tape.reader; played != nil && !session.tape.resumes {
		d.conditions["recording"] = fmt.Sprintf("%d-ticks-from-seed-%d", played.Ticks, played.Seed)
	}
	return d, nil
}

func (d *desktop) openWindow() (err error) {
	d.window, err = window.Open(d.config.Window)
	if err != nil {
		return err
	}
	info, err := gl.Init()
	if err != nil {
		d.window.Close()
		return err
	}
	d.hasGPU = !timing.Software(info.Renderer)
	d.renderer, err = render.New(render.Config{
		NodeSamples: d.config.nodeSamples(d.hasGPU),
		Samples:     d.config.Window.Samples,
		Reload:      d.config.Dev,
		Clock:       d.clock,
		Background:  d.window.Background,
	})
	if err != nil {
		d.window.Close()
		return err
	}
	d.gpu.open(d.recorder, d.hasGPU)
	d.gpu.reported = len(d.config.timingFiles()) > 0 || d.config.Summary
	d.throttle = gl.NewThrottle(cmp.Or(d.config.FramesAhead, 1))
	d.measureWindow()
	return nil
}

func (d *desktop) close() {
	d.gpu.close()
	d.throttle.Delete()
	d.renderer.Close()
	d.window.Close()
}

func (d *desktop) measureWindow() {
	size := d.window.Size()
	if size[0] > 0 && size[1] > 0 {
		d.session.window = windowSize{size[0], size[1], d.window.Density()}
		d.screen = gl.Screen(d.window.Pixels())
	}
}

func (d *desktop) hooks() loop.Hooks {
	shown := d.window.Presentations()
	d.claimsEarly = d.hasGPU && shown == nil
	d.beganAt = d.clock.Now()
	hooks := loop.Hooks{
		Display: d.display,
		Input:   d.poll,
		Update:  d.update,
		Render:  d.render,
		Finish:  gl.Finish,
		Present: d.present,
		Shown:   shown,
	}
	if d.config.DrawOnChange {
		hooks.Idle = d.idle
		hooks.Wake = d.wake
		d.session.unrest.stir()
	}
	return hooks
}

func (d *desktop) display() loop.Display {
	return loop.Display{VSync: d.window.VSync(), Rate: d.window.RefreshRate(), Minimised: d.window.Minimised()}
}

// pump returns the window's input, once it has acted on the keys that work in any game.
func (d *desktop) pump() []input.Event {
	events := d.window.Poll()
	d.session.obeyShortcuts(events, d.window)
	if slices.Contains(events, input.Press(input.KeyF5)) {
		d.watch.askAfresh()
	}
	d.measureWindow()
	return events
}

func (d *desktop) poll() error {
	events := d.askToClose(d.pump())
	if d.window.ShouldClose() {
		return Quit
	}
	d.session.unrest.beginFrame(events)
	d.remote.release()
	defer d.remote.hold()
	if d.session.replaying() {
		if err := d.remote.input(events); err != nil {
			return err
		}
		if !d.session.replaying() {
			events = nil // the key that took over is not the game's
		}
	}

	isLastFrame := d.config.Frames > 0 && d.recorder.Len()+1 >= int64(d.config.Frames)
	timeIsUp := d.config.Duration > 0 && d.session.loop.Totals().Real >= d.config.Duration
	if isLastFrame || timeIsUp || d.remote.ended() {
		d.stopAfterThisFrame()
	}
	if d.watch != nil {
		return d.inputWatched(events)
	}
	return d.session.input(events)
}

func (d *desktop) update(dt time.Duration) error {
	d.remote.release()
	defer d.remote.hold()
	d.session.unrest.beginTick()
	private.Of(d.session.game.Scene).ShownWhole = !d.session.loop.Style().Blend
	return d.session.update(dt)
}

func (d *desktop) stopAfterThisFrame() {
	d.reachedLimit = true
	d.stop()
}

func (d *desktop) render(blend float32) error {
	d.blend = blend
	if d.remote.ended() {
		d.stopAfterThisFrame()
	}
	d.burn()

	d.gpu.begin()
	err := d.draw(&d.screen, false)
	d.gpu.end()
	d.recorder.AddDrawCalls(d.renderer.Draws())
	if d.session.loop.Holding() {
		gl.Flush()
	}

	if err != nil || !d.config.Dev {
		return err
	}
	if err := gl.Check(); err != nil {
		return fmt.Errorf("in frame %d: %w", d.recorder.Len(), err)
	}
	return nil
}

func (d *desktop) draw(target *gl.Target, complete bool) error {
	d.overlay.shown = d.session.overlayShown
	problem := cmp.Or(d.notice, d.renderer.Problem())
	parts := [...]overlayPart{&d.session.tweaks, &d.remote}
	frame := render.Frame{
		Target:   target,
		Blend:    d.blend,
		Complete: complete,
		Overlay:  d.overlay.update(d.window.Size(), d.window.Density(), d.recorder, problem, parts[:]),
	}
	d.gpu.split(&frame)
	if d.session.Replayed() || d.remote.stands() {
		frame.Blend = 1 // a replay ends, and stands still, on a tick exactly
	}
	return d.session.Draw(d.renderer, frame)
}

// burn takes the time that Config.Load asks for.
func (d *desktop) burn() {
	least := d.config.Load[0]
	most := max(least, d.config.Load[1])
	if most == 0 {
		return
	}
	defer d.session.loop.Span("load").End()
	extra := time.Duration(d.random.Int64N(int64(most-least) + 1))
	d.clock.Spin(d.clock.Now() + least + extra)
}

func (d *desktop) present(refreshes int) {
	d.window.Swap(refreshes)
	if !d.window.VSync() {
		return
	}
	if d.claimsEarly {
		// Many drivers wait for the display not in the swap, but when the next frame is first drawn
		// into. Drawing now has that wait come before the input is read, and where the loop sees it.
		d.screen.Bind()
		gl.ClearBuffers(gl.ColorBuffer, mgl32.Vec4{0, 0, 0, 1})
	}
	d.throttle.Wait()
}

// saveScreenshot draws the last frame again off screen: a window's own pixels are undefined after
// the swap, and wherever it is covered.
func (d *desktop) saveScreenshot() error {
	target, err := gl.NewTarget(d.screen.Size(), d.config.Window.Samples)
	if err != nil {
		return err
	}
	defer target.Delete()
	d.remote.bar.hidden = true // it shows the game, whatever the mouse did
	if err := d.draw(target, true); err != nil {
		return err
	}
	return files.WritePNG(d.config.Screenshot, target.Read())
}
