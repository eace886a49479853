package engine_test

import (
	"context"
	"errors"
	"image"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"pgregory.net/rapid"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/scene"
)

// counted adds to ticks with each of a game's.
func counted(game engine.Game, ticks *int) engine.Game {
	update := game.Update
	game.Update = func(t *engine.Tick) error {
		*ticks++
		return update(t)
	}
	return game
}

func TestSeekingStopsAtTheTickOfThatTime(t *testing.T) {
	for _, rate := range []float64{60, 120} { // whose ticks are rounded up, and down
		game := walker(60, -1)
		game.Config.Loop.TickRate = rate
		path := recordWalk(t, game)
		length := time.Duration(200 / rate * 1e9).Round(time.Millisecond)
		for to, want := range map[time.Duration]int{time.Second: int(rate), time.Nanosecond: 1, length: 200} {
			ticks := 0
			game := counted(walker(60, -1), &ticks)
			game.Config.Seek = to
			play := enginetest.Replay(t, game, path)
			if ticks != want {
				t.Errorf("at %v Hz, %v is after %d ticks, want %d", rate, to, ticks, want)
			}
			play.Finish()
		}
	}

	game := walker(60, 59)
	game.Config.Seek = time.Second
	enginetest.Replay(t, game, recordWalk(t, walker(60, 59))).Finish()
}

func TestASeekThatCannotBeIsRefused(t *testing.T) {
	path := recordWalk(t, walker(60, -1))
	for want, config := range map[string]engine.Config{
		"give -replay FILE with -seek":         {Seek: time.Second},
		"walk.rec, which ends at 3.333s":       {Seek: time.Minute, Replay: path},
		"give a time from the recording's sta": {Seek: -time.Second, Replay: path},
	} {
		if _, err := run(t, engine.Game{Config: config}); !errorSays(err, want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := withFlags(engine.Config{}, "-seek 90"); !errorSays(err, "such as 90s") {
		t.Error(err)
	}
}

func TestASeekIsCheckedButNeitherDrawnNorTimed(t *testing.T) {
	path := recordWalk(t, walker(60, -1))
	seek := func(speed float32) (engine.Game, *int) {
		draws := 0
		game := walker(speed, -1)
		game.Draw = func(render.View) error {
			draws++
			return nil
		}
		game.Config = quick(0)
		game.Config.Replay = path
		game.Config.Seek = 3 * time.Second
		return game, &draws
	}

	game, draws := seek(60)
	report := mustRun(t, game)
	if *draws != 20 || report.Settings["seek"] != "3s" || report.Ending.How != timing.Finished {
		t.Errorf("%d frames were drawn with %v, and the run %v", *draws, report.Settings, report.Ending)
	}
	game, _ = seek(61)
	if _, err := run(t, game); !errorSays(err, "first at tick 10") {
		t.Error(err)
	}
	game, _ = seek(61)
	game.Config.NoReplayCheck = true
	mustRun(t, game)
}

func TestASeekCanBeInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	game := walker(60, -1)
	game.Config = quick(0)
	game.Config.Replay = recordWalk(t, walker(60, -1))
	game.Config.Seek = 3 * time.Second
	game.Update = func(t *engine.Tick) error {
		if t.Count == 4 {
			cancel()
		}
		return nil
	}
	var err error
	enginetest.OnMain(t, func() error {
		_, err = engine.Run(ctx, game)
		return nil
	})
	if !errorSays(err, "interrupted with 195 of its 200 ticks unplayed") {
		t.Error(err)
	}
}

func TestTakingOverLetsGoOfTheKeysAndIsNoCheckOfTheRest(t *testing.T) {
	path := recordWalk(t, walker(60, -1))
	for at, want := range map[int]string{50: "taken over with 150 of its 200 ticks unplayed", 200: ""} {
		var last engine.Tick
		var released, down bool
		game := walker(60, -1)
		walk := game.Update
		game.Update = func(t *engine.Tick) error {
			last = *t
			released, down = t.Input.Released(input.KeyRight), t.Input.Down(input.KeyRight)
			return walk(t)
		}
		var spy *failures
		t.Run("replay", func(t *testing.T) {
			spy = &failures{TB: t}
			play := enginetest.Replay(spy, game, path)
			play.Run(at)
			play.TakeOver()
			play.Run(1)
		})
		if last.Count != at || last.Replaying || !released || down {
			t.Errorf("tick %d: replaying %t, released %t, down %t", last.Count, last.Replaying, released, down)
		}
		if got := spy.String(); (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestADifferenceBeforeTakingOverStillCounts(t *testing.T) {
	game := walker(61, -1)
	game.Config.Replay = recordWalk(t, walker(60, -1))
	game.Config.Seek = 3333 * time.Millisecond
	_, session := scripted(t, game)
	if err := errors.Join(session.TakeOver(), session.Close()); !errors.Is(err, engine.ErrDiverged) {
		t.Error(err)
	}
}

// fickle has all that a recording must carry: keys, the cursor, chance, and a camera and a setting that Frame changes.
func fickle(trail *[]float32) engine.Game {
	game := walker(60, -1)
	walk := game.Update
	var gain float32 = 1
	game.Start = func(t *engine.Tick) error { return engine.RecordSetting(t, "gain", &gain) }
	game.Frame = func(t *engine.Tick) error {
		if !t.Input.Pressed(input.KeyG) {
			return nil
		}
		gain++
		t.Scene.Camera2D.Scroll[0] += 3
		t.Window.CaptureCursor(!t.Window.CursorCaptured())
		return engine.RecordSetting(t, "gain", &gain)
	}
	game.Update = func(t *engine.Tick) error {
		*trail = append(*trail, gain, t.WorldCursor[0], t.Input.Direction()[0], t.Rand.Float32())
		return walk(t)
	}
	game.State = func(s *engine.State) { s.Float("trail", *trail...) }
	return game
}

func TestARecordingThatGoesOnFromATakeOverReplaysExactly(t *testing.T) {
	folder := t.TempDir()
	first, second := filepath.Join(folder, "first.rec"), filepath.Join(folder, "second.rec")
	some := rapid.SliceOfN(rapid.SampledFrom([]input.Event{
		input.Press(input.KeyRight), input.Release(input.KeyRight), input.Press(input.KeyG), input.Release(input.KeyG),
		moved(5, 5), moved(70, 9),
	}), 0, 3)

	rapid.Check(t, func(t *rapid.T) {
		play := func(frame func(int, ...input.Event), session *engine.Session) {
			for range 10 {
				frame(rapid.IntRange(0, 2).Draw(t, "ticks"), some.Draw(t, "events")...)
			}
			frame(1)
			if err := session.Close(); err != nil {
				t.Fatal(err)
			}
		}
		var recorded, taken, replayed []float32
		game := fickle(&recorded)
		game.Config.Record = first
		play(scripted(t, game))

		game = fickle(&taken)
		game.Config = engine.Config{Replay: first, Record: second, NoReplayCheck: true}
		frame, session := scripted(t, game)
		frame(rapid.IntRange(0, len(recorded)/4).Draw(t, "replayed"))
		if err := session.TakeOver(); err != nil {
			t.Fatal(err)
		}
		play(frame, session)

		game = fickle(&replayed)
		game.Config.Replay = second
		frame, session = scripted(t, game)
		frame(100)
		if err := session.Close(); err != nil || len(replayed) != len(taken) {
			t.Fatalf("%v, after %d of %d values", err, len(replayed), len(taken))
		}
	})
}

func TestALongSeekDoesNotHoldWhatItsTicksRelease(t *testing.T) {
	var first weak.Pointer[scene.Image]
	game := engine.Game{Update: func(t *engine.Tick) error {
		picture := scene.NewImage(image.NewGray(image.Rect(0, 0, 1, 1)))
		if t.Count == 0 {
			first = weak.Make(picture)
		}
		t.Scene.Release(picture)
		return nil
	}}
	game.Config.Seek = 20 * time.Second
	play := enginetest.ReplayInput(t, game, recordHeldKey(t, 1000))
	runtime.GC()
	if first.Value() != nil {
		t.Error("the first tick's image is still held")
	}
	play.Finish()
}
