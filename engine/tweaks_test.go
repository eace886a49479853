package engine_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/engine/tweak"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/devlink"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
)

// A tunedBuild is one build of a game, whose code gives its two tweaks these values.
type tunedBuild struct {
	speed, gravity int
	lateBy         int // so many ticks pass before it calls for them; with 0, Start does

	speeds []int // as Start and each tick saw it
}

func (b *tunedBuild) game() engine.Game {
	calls := 0
	step := func(t *engine.Tick) error {
		if calls == b.lateBy {
			tweak.Number(t, "speed", &b.speed, 0, 100)
			tweak.Number(t, "gravity", &b.gravity, 0, 100)
		}
		calls++
		b.speeds = append(b.speeds, b.speed)
		return nil
	}
	pacing := loop.Config{Style: loop.Simple, Clock: &simulate.Clock{}, FrameCap: 60}
	return engine.Game{Start: step, Update: step, Config: engine.Config{Loop: pacing}}
}

// A tuner stands in for takt watch and its user.
type tuner struct {
	t       *testing.T
	folder  string
	builds  int
	session *engine.Session
	start   devlink.Start
}

// newTuner has played five ticks, and dragged the speed to 50 after the third.
func newTuner(t *testing.T, first *tunedBuild) *tuner {
	u := &tuner{t: t, folder: t.TempDir()}
	t.Cleanup(func() { u.must(u.session.Close()) })
	u.rebuild(first.game(), false)
	u.play(3)
	u.dragSpeed(0.5, input.Press(input.KeyF4), input.Release(input.KeyF4))
	u.play(1)
	return u
}

func (u *tuner) must(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}

func (u *tuner) rebuild(game engine.Game, resumes bool) {
	u.builds++
	next := devlink.Start{Record: filepath.Join(u.folder, fmt.Sprint(u.builds, ".rec"))}
	if u.session != nil {
		next.State = u.session.KeptTweaks()
		u.must(u.session.Close())
	}
	if resumes {
		next.Resume = u.start.Record
	}
	var err error
	u.start = next
	u.session, err = engine.StartRebuilt(game, next)
	u.must(err)
}

func (u *tuner) play(frames int) {
	for range frames {
		u.must(u.session.Frame())
	}
}

func (u *tuner) dragSpeed(share float32, first ...input.Event) {
	move := input.Event{Kind: input.Moved, XY: mgl32.Vec2{324 + 276*share, 55}}
	u.must(u.session.Frame(append(first, move, input.Press(input.MouseLeft), input.Release(input.MouseLeft))...))
}

// expect rebuilds the game, and plays one tick. It must then have seen those speeds.
func (u *tuner) expect(build tunedBuild, resumes bool, speeds ...int) *tunedBuild {
	u.t.Helper()
	u.rebuild(build.game(), resumes)
	u.play(1)
	if !slices.Equal(build.speeds, speeds) {
		u.t.Errorf("the speeds were %v, want %v", build.speeds, speeds)
	}
	return &build
}

func TestADraggedTweakSurvivesRebuildsAndAnUntouchedOneFollowsTheCode(t *testing.T) {
	u := newTuner(t, &tunedBuild{speed: 10, gravity: 1})
	build := u.expect(tunedBuild{speed: 10, gravity: 2}, true, 10, 10, 10, 10, 50, 50, 50)
	if build.gravity != 2 {
		t.Errorf("the gravity is %d", build.gravity)
	}
	u.expect(tunedBuild{speed: 10}, false, 50, 50)
	u.expect(tunedBuild{speed: 10}, true, 50, 50, 50)

	u.session.Loop().SetPaused(true)
	u.dragSpeed(0.7) // after the last tick, and on a panel that is still shown
	u.expect(tunedBuild{speed: 10}, true, 50, 50, 50, 70)
	u.expect(tunedBuild{speed: 10}, true, 50, 50, 50, 70, 70)
}

func TestAnEditOfADraggedTweakWinsFromThenOn(t *testing.T) {
	u := newTuner(t, &tunedBuild{speed: 10})
	u.expect(tunedBuild{speed: 20}, true, 20, 20, 20, 20, 50, 50, 20)
	u.expect(tunedBuild{speed: 10}, true, 10, 10, 10, 10, 50, 50, 10, 10)
	u.expect(tunedBuild{speed: 10}, false, 10, 10)

	u = newTuner(t, &tunedBuild{speed: 10})
	u.expect(tunedBuild{speed: 20}, false, 20, 20)
	u.expect(tunedBuild{speed: 10}, false, 10, 10)
}

func TestPastingADraggedValueLeavesThePlaySoFarAsItWas(t *testing.T) {
	u := newTuner(t, &tunedBuild{speed: 10})
	u.expect(tunedBuild{speed: 50}, true, 10, 10, 10, 10, 50, 50, 50)
	if code := u.session.UnsavedTweaks(); code != "" {
		t.Errorf("it still counts as changed:\n%s", code)
	}
	u.expect(tunedBuild{speed: 60}, true, 10, 10, 10, 10, 50, 50, 60, 60)
}

func TestADraggedTweakWaitsForABuildThatCallsForIt(t *testing.T) {
	u := newTuner(t, &tunedBuild{speed: 10})
	u.rebuild(engine.Game{Config: (&tunedBuild{}).game().Config}, true)
	u.expect(tunedBuild{speed: 10}, true, 10, 10, 10, 10, 10, 10, 50)

	late := u.expect(tunedBuild{speed: 10, lateBy: 3}, false, 10, 10)
	u.play(3)
	u.must(u.session.Close())
	replayed := tunedBuild{speed: 10, lateBy: 3}
	enginetest.Replay(t, replayed.game(), u.start.Record).Finish()
	if want := []int{10, 10, 10, 50, 50}; !slices.Equal(late.speeds, want) || !slices.Equal(replayed.speeds, want) {
		t.Errorf("the speeds were %v, and %v in a replay; want %v", late.speeds, replayed.speeds, want)
	}
}

func TestADraggedTweakThatIsRebuiltWithAnotherTypeFollowsTheCode(t *testing.T) {
	u := newTuner(t, &tunedBuild{speed: 10})
	speed := 10.0
	u.rebuild(engine.Game{Start: func(t *engine.Tick) error {
		tweak.Number(t, "speed", &speed, 0, 100)
		return nil
	}}, true)
	if speed != 10 {
		t.Errorf("the speed is %v", speed)
	}
}

func TestThePlayerWhoTakesOverAReplayGetsItsTweaks(t *testing.T) {
	u := newTuner(t, &tunedBuild{speed: 10})
	u.must(u.session.Close())

	build := tunedBuild{speed: 10}
	game := build.game()
	game.Config.Replay = u.start.Record
	game.Config.Window.Width = 640
	var err error
	u.session, err = engine.NewSession(game)
	u.must(err)
	u.play(5)
	u.must(u.session.TakeOver())
	u.play(1)
	if code := u.session.UnsavedTweaks(); code != "" {
		t.Errorf("the player has changed nothing, and would be shown:\n%s", code)
	}
	u.dragSpeed(0.9, input.Press(input.KeyF4))
	if want := []int{10, 10, 10, 10, 50, 50, 50, 90}; !slices.Equal(build.speeds, want) {
		t.Errorf("the speeds were %v, want %v", build.speeds, want)
	}
	if code := u.session.UnsavedTweaks(); !strings.HasSuffix(code, "\nb.speed = 90\n") {
		t.Errorf("the player would be shown:\n%s", code)
	}
}

func TestARebuildInAReplayLeavesItsTweaksToTheRecording(t *testing.T) {
	u := newTuner(t, &tunedBuild{speed: 10})
	u.dragSpeed(0.7)
	u.play(2)
	u.must(u.session.Close())

	var build tunedBuild
	replay := func(ticks int, kept []byte) {
		build = tunedBuild{speed: 10}
		game := build.game()
		game.Config.Replay = u.start.Record
		game.Config.NoReplayCheck = true
		var err error
		u.session, err = engine.StartRebuilt(game, devlink.Start{State: kept})
		u.must(err)
		u.play(ticks)
	}
	replay(5, nil)
	replay(7, u.session.KeptTweaks())
	u.must(u.session.TakeOver())
	if build.speed != 70 {
		t.Errorf("the speed is %d, want the recording's latest, 70", build.speed)
	}
	if kept := string(u.session.KeptTweaks()); !strings.Contains(kept, `"70"`) {
		t.Errorf("the next build would get %s", kept)
	}
}
