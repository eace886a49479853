package tweak_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/engine/tweak"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
	"github.com/takt-engine/takt/scene"
)

// record plays a game, and returns the file of that.
func record(t *testing.T, game engine.Game, play func(hand)) (path string) {
	t.Helper()
	game.Config.Record = filepath.Join(t.TempDir(), "play.rec")
	t.Run("record", func(t *testing.T) { play(start(t, game)) })
	return game.Config.Record
}

// verdict replays a game at several ticks a frame.
func verdict(t *testing.T, game engine.Game, path string) error {
	t.Helper()
	game.Config.Replay = path
	game.Config.Loop = loop.Config{Clock: &simulate.Clock{}, FrameCap: 17}
	session, err := engine.NewSession(game)
	for err == nil && !session.Replayed() {
		err = session.Frame()
	}
	if err != nil {
		t.Fatal(err)
	}
	return session.Close()
}

// A sight is what one tick saw of the tweaks.
type sight struct {
	sun, fov, speed float32
	paint           scene.Color
}

// studio tweaks what the checksums cover, and builds on that. R restarts it.
func studio(seen *[]sight) (game engine.Game) {
	var paint *scene.Material
	var cube scene.Node
	game.Start = hook(func(t *engine.Tick) {
		paint = &scene.Material{Color: scene.RGB(0x808080)}
		cube = t.Scene.Add(scene.Cube()).SetMaterial(paint)
		tweak.Number(t, "sun", &t.Scene.Sun.Intensity, 0, 10)
		tweak.Number(t, "field of view", &t.Scene.Camera.FOV, 0.1, 2)
		tweak.Color(t, "paint", &paint.Color)
	})
	game.Update = hook(func(t *engine.Tick) {
		speed := float32(1)
		tweak.Number(t, "speed", &speed, 0, 5)
		cube.SetPosition(cube.Position().Add(t.Scene.Sun.Direction.Mul(speed)))
		now := sight{sun: t.Scene.Sun.Intensity, fov: t.Scene.Camera.FOV, speed: speed, paint: paint.Color}
		*seen = append(*seen, now)
		if t.Count%7 == 0 {
			t.Scene.Sun.Intensity *= 0.99
		}
		if t.Input.Pressed(input.KeyR) {
			t.Restart(game)
		}
	})
	return game
}

func TestAReplayMakesEachChangeBeforeTheSameTick(t *testing.T) {
	var played, replayed, again []sight
	path := record(t, studio(&played), func(h hand) {
		random := rand.New(rand.NewPCG(3, 4))
		for frame := range 2000 {
			h.fumble(random, []input.Button{input.MouseLeft})
			switch frame % 100 {
			case 40:
				h.Loop().SetPaused(true)
			case 50:
				h.Loop().Step()
			case 60:
				h.Loop().SetPaused(false)
			case 90:
				h.tap(input.KeyR)
			}
			h.Run(1)
		}
	})
	paints := slices.CompactFunc(slices.Clone(played), func(a, b sight) bool { return a.paint == b.paint })
	if len(paints) < 10 {
		t.Fatalf("the paint had only %d colours", len(paints))
	}

	copying := studio(&replayed)
	copying.Config.Record = filepath.Join(t.TempDir(), "copy.rec")
	if err := errors.Join(verdict(t, copying, path), verdict(t, studio(&again), copying.Config.Record)); err != nil {
		t.Error(err)
	}
	expect(t, "the replay saw the same", slices.Equal(played, replayed), true)
	expect(t, "and so did that of its own recording", slices.Equal(played, again), true)
}

func TestAReplayIsNotChangedFromThePanel(t *testing.T) {
	s := defaults()
	path := record(t, starting(s.declare), func(h hand) {
		h.click(along(0, 0.5))
		h.Run(20)
	})
	s = defaults()
	game := starting(s.declare)
	game.Config.Window = testWindow
	h := hand{enginetest.Replay(t, game, path)}
	h.Run(5)
	h.tap(input.KeyF4)
	h.click(along(0, 0.9))
	h.click(undoOf(0))
	h.click(resetAll)
	expect(t, "the speed", s.speed, 450)
}

func TestTweaksThatNobodyTouchesAddNothingToARecording(t *testing.T) {
	s := defaults()
	var files [][]byte
	for _, game := range []engine.Game{{}, {Start: hook(s.declare), Update: hook(s.declare)}} {
		game.Config.Record = filepath.Join(t.TempDir(), "play.rec")
		t.Run("record", func(t *testing.T) {
			hand{enginetest.Start(t, game)}.drag(elsewhere, along(0, 0.5))
		})
		data, err := os.ReadFile(game.Config.Record)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, data)
	}
	expect(t, "the files are the same", bytes.Equal(files[0], files[1]), true)
}

func TestAVerdictNamesATweakThatIsGoneOrOfAnotherType(t *testing.T) {
	s := defaults()
	path := record(t, starting(s.declare), func(h hand) { h.drag(along(0, 0.5), along(0, 0.6)) })

	whole := 7
	games := map[string]engine.Game{
		`before tick 2 (0.03 s in): it changes the tweak "speed", which the game does not have`: {},
		`the tweak "speed" to the "float32" "450", and the game's is of the type "int"`: starting(
			func(t *engine.Tick) { tweak.Number(t, "speed", &whole, 0, 900) }),
	}
	for want, game := range games {
		err := verdict(t, game, path)
		if !errors.Is(err, engine.ErrDiverged) || strings.Count(err.Error(), want) != 1 {
			t.Errorf("%v, want %q once", err, want)
		}

		updating := game
		updating.Config.NoReplayCheck = true
		updating.Config.Record = filepath.Join(t.TempDir(), "new.rec")
		if err := errors.Join(verdict(t, updating, path), verdict(t, game, updating.Config.Record)); err != nil {
			t.Errorf("bringing it up to date: %v", err)
		}
		expect(t, "the variable of another type", whole, 7)
	}
}

func TestATweakOfAMenuInFrameDoesNotFailAReplay(t *testing.T) {
	volume := 0.2
	game := engine.Game{Frame: hook(func(t *engine.Tick) {
		if t.Input.Down(input.KeyM) {
			tweak.Number(t, "volume", &volume, 0, 1)
		}
	})}
	path := record(t, game, func(h hand) {
		h.Press(input.KeyM)
		h.Run(1)
		h.tap(input.KeyF4)
		h.click(along(0, 0.5))
	})
	expect(t, "the volume", volume, 0.5)
	expect(t, "the verdict", verdict(t, game, path), nil)
}

func TestAnEndlessDragDuringAPauseLeavesARecordingWhole(t *testing.T) {
	s := defaults()
	path := record(t, starting(s.declare), func(h hand) {
		h.Loop().SetPaused(true)
		h.MoveCursor(along(0, 0.5))
		h.Press(input.MouseLeft)
		for frame := range 70_000 {
			h.MoveCursor(along(0, 0.1+0.1*float32(frame%2)))
			h.Run(1)
		}
		h.MoveCursor(along(0, 0.9))
		h.Release(input.MouseLeft)
		h.Loop().SetPaused(false)
		h.Run(3)
	})
	reader, err := recording.Open(path)
	if err != nil || reader.Damaged {
		t.Fatalf("%v, or it is damaged", err)
	}
	s = defaults()
	expect(t, "the verdict", verdict(t, starting(s.declare), path), nil)
	expect(t, "the speed", s.speed, 810)
}
