// This is a window, a loop and a triangle that chimes as it turns, with no scene.
package main

import (
	"context"
	"errors"
	"flag"
	"math"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/takt-engine/takt/audio"
	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/window"
)

const thirdOfATurn = 2 * math.Pi / 3

var (
	frames     = flag.Int64("frames", 0, "stop after this many frames")
	mute       = flag.Bool("mute", false, "play no sound")
	timingPath = flag.String("timing", "", "save the frame timing to this file")
)

func main() {
	flag.Parse()
	engine.Exit(run())
}

func run() error {
	rows := 0 // of timing to keep, one for each frame
	if *timingPath != "" {
		if err := timing.CheckPath(*timingPath); err != nil {
			return err
		}
		rows = timing.MaxRows
	}

	w, err := window.Open(window.Config{Title: "Triangle"})
	if err != nil {
		return err
	}
	defer w.Close()
	info, err := gl.Init()
	if err != nil {
		return err
	}

	recorder := timing.NewRecorder(rows)
	err = play(w, recorder)
	if *timingPath == "" || recorder.Len() == 0 {
		return err
	}
	if err == nil && recorder.Len() < *frames { // the loop itself notes a failure
		recorder.SetEnding(timing.Ending{How: timing.Early, Why: "it was stopped"})
	}
	return errors.Join(err, saveTiming(recorder, info.Renderer))
}

func saveTiming(recorder *timing.Recorder, renderer string) error {
	report := recorder.Report()
	report.Title = "Triangle"
	report.Renderer = renderer
	return report.Save(*timingPath)
}

// play runs the loop until the window closes, a signal comes or enough frames are drawn.
func play(w *window.Window, recorder *timing.Recorder) error {
	shape, err := newTriangle()
	if err != nil {
		return err
	}
	defer shape.delete()

	l, err := loop.New(loop.Config{Timing: recorder})
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	speakers := audio.Open(l, audio.Config{Mute: *mute})
	defer speakers.Close()
	chime := newChime()

	var angle, previous float32
	return l.Run(ctx, speakers.Wrap(loop.Hooks{
		Display: func() loop.Display {
			return loop.Display{VSync: w.VSync(), Rate: w.RefreshRate(), Minimised: w.Minimised()}
		},
		Input: func() error {
			w.Poll()
			drewEnough := *frames > 0 && recorder.Len() >= *frames
			if w.ShouldClose() || drewEnough {
				return loop.Stop
			}
			return nil
		},
		Update: func(dt time.Duration) error {
			previous = angle
			angle += float32(dt.Seconds())
			if int(angle/thirdOfATurn) > int(previous/thirdOfATurn) { // a corner is at the top
				speakers.Effects.Play(chime)
			}
			return nil
		},
		Render: func(blend float32) error {
			screen := gl.Screen(w.Pixels())
			shown := previous + (angle-previous)*blend
			shape.draw(&screen, shown)
			return nil
		},
		Finish:  gl.Finish,
		Present: w.Swap,
		Shown:   w.Presentations(),
	}))
}
