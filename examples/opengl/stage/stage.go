// Package stage is what the OpenGL examples share: a window with its loop, a camera and a few meshes.
package stage

import (
	"context"
	"log"
	"os"
	"os/signal"
	"time"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/window"
)

// Samples is how many samples a pixel the window is asked for.
const Samples = 4

// An Example makes what it needs, has its frames played, and deletes what it made.
type Example func(play Play) error

// Play calls draw for each frame, until the window is closed.
type Play func(draw Draw) error

// Draw draws an example as it is at some time. The screen may have another size at each call.
type Draw func(screen *gl.Target, seconds float32) error

// Main shows an example in a window, and ends the program if it fails.
func Main(title string, example Example) {
	if err := run(title, example); err != nil {
		log.Fatal(err)
	}
}

func run(title string, example Example) error {
	w, err := window.Open(window.Config{Title: title, Samples: Samples})
	if err != nil {
		return err
	}
	defer w.Close()
	if _, err := gl.Init(); err != nil {
		return err
	}
	if err := example(func(draw Draw) error { return play(w, draw) }); err != nil {
		return err
	}
	return gl.Check()
}

func play(w *window.Window, draw Draw) error {
	l, err := loop.New(loop.Config{})
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	var previous, now time.Duration // at the last two ticks
	var screen gl.Target
	return l.Run(ctx, loop.Hooks{
		Display: func() loop.Display {
			return loop.Display{VSync: w.VSync(), Rate: w.RefreshRate(), Minimised: w.Minimised()}
		},
		Input: func() error {
			w.Poll()
			if w.ShouldClose() {
				return loop.Stop
			}
			return nil
		},
		Update: func(dt time.Duration) error {
			previous = now
			now += dt
			return nil
		},
		Render: func(blend float32) error {
			size := w.Pixels()
			if size.X == 0 || size.Y == 0 {
				return nil
			}
			screen = gl.Screen(size)
			seconds := previous.Seconds() + (now-previous).Seconds()*float64(blend)
			return draw(&screen, float32(seconds))
		},
		Finish:  gl.Finish,
		Present: w.Swap,
		Shown:   w.Presentations(),
	})
}
