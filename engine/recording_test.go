package engine_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/scene"
)

// walker moves a ball at a speed, and quits in the tick with that count, if any.
func walker(speed float32, quitAt int) engine.Game {
	s := scene.New()
	ball := s.World.AddCircle(mgl32.Vec2{}, 1, scene.White)
	return engine.Game{Scene: s, Update: func(t *engine.Tick) error {
		ball.Move(t.Input.Direction().Mul(speed * t.Dt))
		if t.Count == quitAt {
			return engine.Quit
		}
		return nil
	}}
}

// recordWalk records up to 200 ticks, with a key held from the tenth.
func recordWalk(t *testing.T, game engine.Game) (path string) {
	t.Helper()
	game.Config.Record = filepath.Join(t.TempDir(), "walk.rec")
	t.Run("record", func(t *testing.T) {
		play := enginetest.Start(t, game)
		play.Run(10)
		play.Press(input.KeyRight)
		play.Run(190)
	})
	return game.Config.Record
}

func TestAReplayThatDiffersFailsItsTestUnlessThatOnlyWantsTheInput(t *testing.T) {
	endless := recordWalk(t, walker(60, -1))
	quitting := recordWalk(t, walker(60, 50))
	for _, c := range []struct {
		path   string
		speed  float32
		quitAt int
		want   string
	}{
		{path: endless, speed: 60, quitAt: -1},
		{path: quitting, speed: 60, quitAt: 50},
		{path: endless, speed: 61, quitAt: -1, want: "first at tick 10 (0.17 s in), in sprite positions"},
		{path: endless, speed: 60, quitAt: 29, want: "it quit with 170 of its 200 ticks unplayed"},
		{path: endless, speed: 60, quitAt: 199, want: "at tick 199 (3.32 s in), in whether the game quit"},
		{path: quitting, speed: 60, quitAt: -1, want: "at tick 50 (0.83 s in), in whether the game quit"},
	} {
		spy := &failures{TB: t}
		enginetest.Replay(spy, walker(c.speed, c.quitAt), c.path).Finish()
		if got := spy.String(); (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %q", c, got)
		}
		enginetest.ReplayInput(t, walker(c.speed, c.quitAt), c.path).Finish()
	}
}

func TestAReplayIsJudgedWholeEvenIfTheTestDoesNotFinishIt(t *testing.T) {
	path := recordWalk(t, walker(60, -1))
	for speed, fails := range map[float32]bool{60: false, 61: true} {
		var spy *failures
		t.Run("replay", func(t *testing.T) {
			spy = &failures{TB: t}
			enginetest.Replay(spy, walker(speed, -1), path).Run(5)
		})
		if (spy.Len() > 0) != fails {
			t.Errorf("at a speed of %v: %q", speed, spy.String())
		}
	}
}

func TestARecordingThatIsCutOffFailsItsTest(t *testing.T) {
	path := recordWalk(t, walker(60, -1))
	spy := &failures{TB: t}
	if err := os.Truncate(path, 900); err != nil {
		t.Fatal(err)
	}
	enginetest.Replay(spy, walker(60, -1), path).Finish()
	if !strings.Contains(spy.String(), "is cut off: restore it") {
		t.Errorf("%q", spy.String())
	}
	enginetest.ReplayInput(t, walker(60, -1), path).Finish()
}

func TestQuittingFromFrameLeavesTicksUnplayed(t *testing.T) {
	game := walker(60, -1)
	spy := &failures{TB: t}
	game.Frame = func(t *engine.Tick) error {
		if t.Count == 30 {
			return engine.Quit
		}
		return nil
	}
	enginetest.Replay(spy, game, recordWalk(t, walker(60, -1))).Finish()
	if !strings.Contains(spy.String(), "170 of its 200 ticks unplayed") {
		t.Errorf("%q", spy.String())
	}
}

func TestADifferenceOnAnotherProcessorSaysSoAndMayBeAllowed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "foreign.rec")
	w, err := recording.Create(path, recording.Header{Seed: 1, Game: "Takt", Processor: "z80"})
	if err != nil {
		t.Fatal(err)
	}
	w.Write(&recording.Tick{Dt: 1000})
	w.WriteSums(nil)
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	own := recordWalk(t, walker(60, -1))
	for _, c := range []struct {
		path    string
		allowed bool
		want    string
	}{
		{path: path, want: `made on "z80"`},
		{path: path, allowed: true},
		{path: own, allowed: true, want: "the game has changed"},
	} {
		spy := &failures{TB: t}
		play := enginetest.Replay(spy, walker(61, -1), c.path)
		play.AllowOtherRounding = c.allowed
		play.Finish()
		if got := spy.String(); (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestARecordingThatCannotBeTrustedDoesNotPass(t *testing.T) {
	path := recordWalk(t, walker(60, -1))
	whole, _ := os.ReadFile(path)
	flipped := slices.Clone(whole)
	flipped[len(flipped)-1] ^= 1
	version1, _ := os.ReadFile("../input/recording/testdata/version1.rec")
	const nameLengthAt = 30 // the game's name ends the header
	header := version1[:nameLengthAt+1+version1[nameLengthAt]]
	noTick := append(slices.Clone(header), 0xFF, 0, 0, 0, 0)

	for want, data := range map[string][]byte{"is damaged": flipped, "holds no tick": noTick} {
		write(t, path, string(data))
		game := walker(60, -1)
		game.Config.Replay = path
		session, err := engine.NewSession(game)
		if err == nil {
			err = session.Close()
		}
		if !errorSays(err, want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestARecordingIsKeptIfTheGameCannotStartOrWouldReplayIt(t *testing.T) {
	path := recordWalk(t, walker(60, -1))
	before, _ := os.ReadFile(path)
	for _, game := range []engine.Game{
		{Config: engine.Config{Record: path}, Start: func(*engine.Tick) error { return errors.New("no level") }},
		{Config: engine.Config{Record: path, Replay: filepath.Dir(path) + "/./walk.rec"}},
	} {
		_, err := engine.NewSession(game)
		if after, _ := os.ReadFile(path); err == nil || !slices.Equal(after, before) {
			t.Errorf("%v, and %d bytes of %d are left", err, len(after), len(before))
		}
	}
}

// rebindable logs its jumps. Its keys are those given, until F rebinds them in a menu. N goes to a
// level that asks for the date twice in a tick.
func rebindable(log *strings.Builder, keys map[string]input.Action, date int) engine.Game {
	level := engine.Game{Update: func(t *engine.Tick) error {
		for range 2 {
			date++
			today := date
			if err := engine.RecordSetting(t, "date", &today); err != nil {
				return err
			}
			fmt.Fprintf(log, "day %d, ", today)
		}
		return engine.Quit
	}}
	return engine.Game{
		Start: func(t *engine.Tick) error { return engine.RecordSetting(t, "keys", &keys) },
		Frame: func(t *engine.Tick) error {
			if !t.Input.Pressed(input.KeyF) {
				return nil
			}
			keys = map[string]input.Action{"jump": {input.KeyK}}
			return engine.RecordSetting(t, "keys", &keys)
		},
		Update: func(t *engine.Tick) error {
			if t.Input.Pressed(keys["jump"]...) {
				fmt.Fprintf(log, "jump at %d of %d, ", t.Count, len(keys))
			}
			if t.Input.Pressed(input.KeyN) {
				t.Switch(level)
			}
			return nil
		},
	}
}

func TestSettingsInARecordingReplaceThePlayersOwn(t *testing.T) {
	const want = "jump at 0 of 1, jump at 4 of 1, day 11, day 12, "
	first := filepath.Join(t.TempDir(), "a.rec")
	second := filepath.Join(t.TempDir(), "b.rec")
	t.Run("record", func(t *testing.T) {
		var log strings.Builder
		game := rebindable(&log, map[string]input.Action{"jump": {input.KeyJ}}, 10)
		game.Config.Record = first
		play := enginetest.Start(t, game)
		keys := []input.Button{input.KeyJ, input.KeyK, input.KeyF, input.KeyJ, input.KeyK, input.KeyN, input.KeyA}
		for _, key := range keys {
			play.Tap(key)
		}
		if log.String() != want {
			t.Error(&log)
		}
	})
	for _, c := range []struct{ replay, record string }{{replay: first, record: second}, {replay: second}} {
		var log strings.Builder
		game := rebindable(&log, map[string]input.Action{"jump": {input.KeyK}, "duck": {input.KeyD}}, 70)
		game.Config.Record = c.record
		enginetest.Replay(t, game, c.replay).Finish()
		if log.String() != want {
			t.Errorf("%s: %s", c.replay, &log)
		}
	}

	misfit := engine.Game{Config: engine.Config{Replay: first}, Start: func(t *engine.Tick) error {
		return engine.RecordSetting(t, "keys", new(int))
	}}
	if _, err := engine.NewSession(misfit); !errorSays(err, `its setting "keys" does not fit`) {
		t.Error(err)
	}
}

func TestASettingThatFrameRecordsAllTheTimeChangesBeforeTheSameTick(t *testing.T) {
	var logs [2]strings.Builder
	game := func(log *strings.Builder) engine.Game {
		volume := 0
		return engine.Game{
			Frame: func(t *engine.Tick) error {
				volume += t.Input.Presses(input.KeyE)
				return engine.RecordSetting(t, "volume", &volume)
			},
			Update: func(*engine.Tick) error {
				fmt.Fprintln(log, volume)
				return nil
			},
		}
	}
	if err := recordAndReplay(t, game(&logs[0]), game(&logs[1])); err != nil || logs[0].String() != logs[1].String() {
		t.Errorf("%v; recorded %q, replayed %q", err, &logs[0], &logs[1])
	}
}

func TestAGameCanTellThatItIsReplayed(t *testing.T) {
	var seen []bool
	note := func(t *engine.Tick) error {
		seen = append(seen, t.Replaying)
		return nil
	}
	game := engine.Game{Start: note, Frame: note, Update: note}
	path := recordWalk(t, game)
	recorded := seen
	seen = nil
	enginetest.Replay(t, game, path).Finish()
	if slices.Contains(recorded, true) || slices.Contains(seen, false) || len(seen) != 401 {
		t.Errorf("recorded %v, replayed %v", recorded, seen)
	}
}

func TestAReplayFollowsSwitchesThereAndBack(t *testing.T) {
	game := func(menuText string) engine.Game {
		s := newStage()
		return s.game(func(_ *stage, t *engine.Tick) {
			back := t.Game()
			if t.Count%9 == 5 {
				t.Switch(engine.Game{
					Start: func(t *engine.Tick) error {
						t.Scene.Screen.AddText(menuText, scene.TextStyle{})
						return nil
					},
					Update: func(t *engine.Tick) error {
						t.Switch(back)
						return nil
					},
				})
			}
		}, onE(cosmetics["polish a material"]))
	}
	if err := recordAndReplay(t, game("Volume"), game("Volume")); err != nil {
		t.Error(err)
	}
	if err := recordAndReplay(t, game("Volume"), game("Keys")); !errorSays(err, "tick 5 (0.08 s in), in text") {
		t.Error(err)
	}
}

func TestARecordingOfVersion1LeavesAloneWhatItDoesNotHold(t *testing.T) {
	s := scene.New()
	rig := s.Add(nil)
	enginetest.Replay(t, engine.Game{
		Scene: s,
		Frame: func(*engine.Tick) error {
			s.Camera.Parent = rig
			s.Camera.Far = 5
			return nil
		},
		Update: func(*engine.Tick) error {
			if s.Camera.Parent != rig || s.Camera.Far != 5 {
				return errors.New("what Frame did to the camera was undone")
			}
			return nil
		},
	}, "../input/recording/testdata/version1.rec").Run(3)
}

func TestAReplayChecksWhatAShopDoesToTheLevelThatItWasOpenedFrom(t *testing.T) {
	game := func(onTick, onFrame func(*stage)) engine.Game {
		return newStage().game(func(s *stage, t *engine.Tick) {
			if t.Count != 2 {
				return
			}
			back := t.Game()
			t.Switch(engine.Game{
				Frame: func(t *engine.Tick) error {
					onE(change{do: onFrame})(s, t)
					return nil
				},
				Update: func(t *engine.Tick) error {
					if t.Count == 5 {
						onTick(s)
						t.Switch(back)
					}
					return nil
				},
			})
		}, nil)
	}
	nothing := func(*stage) {}
	for _, name := range []string{"tint", "add a sprite", "paint the sky", "polish a material", "place a node"} {
		do := cosmetics[name].do
		if err := recordAndReplay(t, game(do, nothing), game(nothing, nothing)); !errorSays(err, "tick 8 ") {
			t.Errorf("%s in a tick: %v", name, err)
		}
	}
	for name, c := range cosmetics {
		if err := recordAndReplay(t, game(nothing, c.do), game(nothing, c.do)); err != nil {
			t.Errorf("%s in a frame: %v", name, err)
		}
	}
}

func TestASettingKeepsWhatIsNotRecordedOfIt(t *testing.T) {
	type options struct {
		Volume int    `json:",omitempty"`
		Path   string `json:"-"`
		cache  int
	}
	game := func(o *options) engine.Game {
		return engine.Game{Start: func(t *engine.Tick) error { return engine.RecordSetting(t, "options", o) }}
	}
	own := options{Volume: 5, Path: "mine", cache: 7}
	if err := recordAndReplay(t, game(&options{}), game(&own)); err != nil || own != (options{Path: "mine", cache: 7}) {
		t.Errorf("%v, with %+v", err, own)
	}
}

func TestAMismatchNamesWhatTheRecordingAndTheGameDoNotShare(t *testing.T) {
	menuOnly := func() engine.Game {
		lives := 0
		return engine.Game{
			State: func(s *engine.State) { s.Int("lives", lives) },
			Frame: func(t *engine.Tick) error {
				if !t.Input.Pressed(input.KeyE) {
					return nil
				}
				lives = 9
				return engine.RecordSetting(t, "cheat", &lives)
			},
		}
	}
	err := recordAndReplay(t, menuOnly(), menuOnly())
	if !errorSays(err, `the setting "cheat", which the game has not asked for`) {
		t.Error(err)
	}

	withState := engine.Game{State: func(s *engine.State) { s.Int("lives", 3) }}
	err = recordAndReplay(t, engine.Game{}, withState)
	if !errorSays(err, "lives (not in the recording)") {
		t.Error(err)
	}
}
