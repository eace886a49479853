package engine_test

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/loop/timing"
)

func TestTheTimingSaysHowTheRunEnded(t *testing.T) {
	tape := recordWalk(t, walker(60, -1))
	quit := func(context.CancelFunc) error { return engine.Quit }
	interrupt := func(cancel context.CancelFunc) error {
		cancel()
		return nil
	}
	runOutOfInk := func(context.CancelFunc) error { return errors.New("no ink") }
	const unplayed = "196 of its 200 ticks unplayed"

	for _, c := range []struct {
		frames       int
		replay       string
		atTick3      func(context.CancelFunc) error
		speed        float32
		ending, fail string
	}{
		{frames: 9, ending: "finished"},
		{atTick3: quit, ending: "finished"},
		{atTick3: interrupt, ending: "finished"},
		{frames: 9, atTick3: quit, ending: "ended early: the game quit after 3 frames"},
		{frames: 9, atTick3: interrupt, ending: "ended early: it was interrupted after 4 frames"},
		{atTick3: runOutOfInk, ending: "failed: no ink", fail: "no ink"},
		{atTick3: func(context.CancelFunc) error { panic("oops") }, ending: "failed: it panicked in frame 3"},
		{replay: tape, speed: 60, ending: "finished"},
		{replay: tape, speed: 60, frames: 9, ending: "finished"},
		{replay: tape, speed: 61, ending: "failed: " + tape, fail: "first at tick 10"},
		{replay: tape, atTick3: quit, ending: "ended early: the game quit", fail: unplayed},
		{replay: tape, atTick3: interrupt, ending: "ended early: it was interrupted", fail: unplayed},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		game := walker(c.speed, -1)
		walk := game.Update
		game.Update = func(t *engine.Tick) error {
			if t.Count == 3 && c.atTick3 != nil {
				return c.atTick3(cancel)
			}
			return walk(t)
		}
		game.Config = quick(c.frames)
		game.Config.Replay = c.replay
		game.Config.Timing = filepath.Join(t.TempDir(), "run.json")

		var err error
		enginetest.OnMain(t, func() error {
			defer func() { _ = recover() }()
			_, err = engine.Run(ctx, game)
			return nil
		})
		cancel()

		report, loadErr := timing.Load(game.Config.Timing)
		if loadErr != nil {
			t.Fatal(loadErr)
		}
		failedAsWanted := err == nil
		if c.fail != "" {
			failedAsWanted = errorSays(err, c.fail)
		}
		if !strings.HasPrefix(report.Ending.String(), c.ending) || !failedAsWanted {
			t.Errorf("the run %s, with %v; want %q and %q", report.Ending, err, c.ending, c.fail)
		}
	}
}
