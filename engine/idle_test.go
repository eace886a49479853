package engine_test

import (
	"context"
	"image"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/mainthread"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/scene"
)

// A slider is a tool whose picture slides 20 pixels, a pixel a tick, for each press of the right arrow.
type slider struct {
	folder string
	sprite scene.Sprite
	left   int // pixels to go

	loop           atomic.Pointer[loop.Loop]
	frames, repeat atomic.Int64
}

func (s *slider) game() engine.Game {
	game := engine.Game{Start: s.start, Update: s.update, Frame: func(*engine.Tick) error {
		s.frames.Add(1)
		return nil
	}}
	game.Config.DrawOnChange = true
	game.Config.Window.Title = "Slider"
	game.Config.Window.Width = 200
	game.Config.Window.Height = 100
	return game
}

func (s *slider) start(t *engine.Tick) error {
	picture, err := scene.LoadImage(os.DirFS(s.folder), "square.png")
	if err != nil {
		return err
	}
	s.sprite = t.Scene.World.Add(picture).SetPosition(mgl32.Vec2{20, 50})
	s.loop.Store(t.Loop)
	return nil
}

func (s *slider) update(t *engine.Tick) error {
	s.left += 20 * t.Input.Presses(input.KeyRight)
	if s.left > 0 {
		s.left--
		s.sprite.Move(mgl32.Vec2{1, 0})
		t.Redraw()
	}
	if t.Input.Pressed(input.KeyDown) { // this needs no Redraw
		s.sprite.Move(mgl32.Vec2{0, 30})
	}
	if t.Input.Repeated(input.KeyLeftShift) { // for which X11 sends no repeats
		s.repeat.Add(1)
	}
	return nil
}

func (s *slider) paint(t *testing.T, level uint8) {
	t.Helper()
	if err := files.WritePNG(filepath.Join(s.folder, "square.png"), grey(level)); err != nil {
		t.Fatal(err)
	}
}

// awaitRest waits until no frame has run for a while.
func (s *slider) awaitRest(t *testing.T) {
	t.Helper()
	desktop.Await(t, "the frames stopped", func() bool {
		before := s.frames.Load()
		time.Sleep(300 * time.Millisecond)
		return before > 0 && s.frames.Load() == before
	})
}

// runAside runs a game until stop is called, which returns its error.
func runAside(t *testing.T, game engine.Game) (stop func() error) {
	ctx, cancel := context.WithCancel(t.Context())
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		mainthread.Do(func() { _, err = engine.Run(ctx, game) })
	}()
	stop = func() error {
		cancel()
		<-done
		return err
	}
	t.Cleanup(func() { _ = stop() })
	return stop
}

func TestAToolDrawsEachChangeAndThenRests(t *testing.T) {
	d := desktop.New(t)
	t.Setenv("DISPLAY", d.Display)
	s := &slider{folder: t.TempDir()}
	s.paint(t, 0x80)
	game := s.game()
	game.Config.Dev = true
	game.Config.Record = filepath.Join(t.TempDir(), "slider.rec")
	stop := runAside(t, game)

	restsAt := func(color int, middle image.Point) {
		t.Helper()
		want := image.Rect(-16, -4, 16, 4).Add(middle)
		shows := func() bool { return desktop.Find(d.Screen(wholeScreen), color) == want }
		desktop.Await(t, "the picture was at "+want.String(), shows)
		s.awaitRest(t)
		if !shows() {
			t.Errorf("it has not stayed at %v", want)
		}
	}
	restsAt(0x808080, image.Pt(20, 50))
	d.Do("xdotool mousemove 190 10 key Right")
	restsAt(0x808080, image.Pt(40, 50))
	d.Do("xdotool key Down")
	restsAt(0x808080, image.Pt(40, 80))

	s.paint(t, 0xc0)
	restsAt(0xc0c0c0, image.Pt(40, 80))
	const uncover = "xdotool mousemove 900 900 search --name Slider windowunmap --sync windowmap --sync"
	d.Do(uncover) // the first time, it loses the cursor and the focus too
	s.awaitRest(t)
	before := s.frames.Load()
	d.Do(uncover)
	desktop.Await(t, "being uncovered brought a frame", func() bool { return s.frames.Load() > before })
	restsAt(0xc0c0c0, image.Pt(40, 80))

	d.Do("xdotool mousemove 190 10 keydown Shift_L")
	desktop.Await(t, "the key repeated", func() bool { return s.repeat.Load() > 3 })
	d.Do("xdotool keyup Shift_L")
	s.awaitRest(t)

	before = s.frames.Load()
	s.loop.Load().Post(func() {})
	desktop.Await(t, "a posted function brought a frame", func() bool { return s.frames.Load() > before })
	s.awaitRest(t)
	if err := stop(); err != nil {
		t.Fatal(err)
	}

	// The replay must not rest, and the run must not wait for input to reach its limit.
	s.paint(t, 0x80)
	for _, limit := range []engine.Config{
		{Replay: game.Config.Record},
		{Frames: 10},
		{Duration: time.Second / 2},
	} {
		again := (&slider{folder: s.folder}).game()
		again.Config.Replay = limit.Replay
		again.Config.Frames = limit.Frames
		again.Config.Duration = limit.Duration
		enginetest.OnMain(t, func() error {
			_, err := engine.Run(t.Context(), again)
			return err
		})
	}
}
