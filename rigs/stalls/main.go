//go:build unix

// Stalls is a game that plants a hundred stalls, and counts how many are named right. It has all shared flags.
package main

import (
	"context"
	"flag"
	"fmt"
	"image"
	"runtime"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/rigs/stalls/plant"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

func main() { engine.Exit(run()) }

func run() error {
	config := engine.Config{Window: window.Config{Width: 320, Height: 240}}
	config.AddFlags(flag.CommandLine)
	goroutines := flag.Int("goroutines", 0, "start that many that wait")
	longest := flag.Duration("longest", 60*time.Millisecond, "the longest stall; the shortest is 20ms")
	flag.Parse()

	defer runtime.KeepAlive(plant.Ballast())
	for range *goroutines {
		go func() { select {} }()
	}
	stopped, end, err := plant.Stopped()
	if err != nil {
		return err
	}
	defer end()
	var target *gl.Target
	driver := plant.Kind{Name: "driver", Activity: timing.InDriver, LinesBefore: 1}
	driver.Stall = func(length time.Duration) timing.Call { return wipe(target, length) }
	kinds := slices.Concat(plant.Kinds, []plant.Kind{driver, stopped})
	plot := plant.NewPlot(kinds, 100, 20*time.Millisecond, *longest)

	s := scene.New()
	s.Add(scene.Cube())
	start := func(*engine.Tick) (err error) {
		target, err = gl.NewTarget(image.Pt(1024, 1024), 0)
		return err
	}
	update := func(t *engine.Tick) error {
		if !plot.Step(t.Loop.Timing().Len()) {
			return engine.Quit
		}
		return nil
	}
	report, err := engine.Run(context.Background(), engine.Game{Scene: s, Start: start, Update: update, Config: config})
	if err != nil {
		return err
	}
	plot.Judge(report)
	fmt.Print(plot)
	return nil
}

// wipe has the driver clear a large target, and waits for that.
func wipe(target *gl.Target, length time.Duration) timing.Call {
	target.Bind()
	for start := time.Now(); time.Since(start) < length; {
		gl.ClearBuffers(gl.ColorBuffer, mgl32.Vec4{1, 0, 0, 1})
		gl.Finish(time.Second)
	}
	return plant.Above(2)
}
