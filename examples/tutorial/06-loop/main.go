// Hello draws with OpenGL.
package main

import (
	"context"
	"log"
	"time"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/window"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	w, err := window.Open(window.Config{Title: "Hello", Width: 480, Height: 300})
	if err != nil {
		return err
	}
	defer w.Close()

	if _, err := gl.Init(); err != nil {
		return err
	}

	g, err := newGame()
	if err != nil {
		return err
	}
	defer g.delete()

	l, err := loop.New(loop.Config{TickRate: 60})
	if err != nil {
		return err
	}

	return l.Run(context.Background(), loop.Hooks{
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
			g.update(float32(dt.Seconds()))
			return nil
		},
		Render: func(blend float32) error {
			g.render(w.Pixels(), blend)
			return nil
		},
		Finish:  gl.Finish,
		Present: w.Swap,
	})
}
