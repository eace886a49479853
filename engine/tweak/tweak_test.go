package tweak_test

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/tweak"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

type settings struct {
	speed float32
	lives int
	god   bool
	sky   scene.Color
}

func defaults() settings { return settings{speed: 320, lives: 3, sky: scene.RGB(0x204060)} }

func (s *settings) declare(t *engine.Tick) {
	tweak.Number(t, "speed", &s.speed, 0, 900)
	tweak.Number(t, "lives", &s.lives, -5, 5)
	tweak.Switch(t, "god mode", &s.god)
	tweak.Color(t, "sky", &s.sky)
}

func TestEachKindIsChangedAndResetWhereverItIsCalledFor(t *testing.T) {
	for _, place := range []string{"Start", "Update", "Frame"} {
		t.Run(place, func(t *testing.T) {
			s := defaults()
			games := map[string]engine.Game{
				"Start":  {Start: hook(s.declare)},
				"Update": {Update: hook(s.declare)},
				"Frame":  {Frame: hook(s.declare)},
			}
			h := start(t, games[place])
			h.drag(along(0, 0.1), along(0, 0.3), along(7, 0.5))
			h.click(along(1, 0.2))
			h.click(along(2, 0.5))
			h.click(along(3, 0.5))
			h.drag(along(5, 0.5), along(5, 1.05))
			h.Run(3)
			want := settings{speed: 450, lives: -3, god: true, sky: scene.RGB(0x20ff60)}
			expect(t, "after the changes", s, want)

			h.click(undoOf(1))
			want.lives = 3
			expect(t, "after one reset", s, want)
			h.click(resetAll)
			expect(t, "after a reset of all", s, defaults())
		})
	}
}

func TestAHiddenPanelChangesNothing(t *testing.T) {
	s := defaults()
	h := start(t, starting(s.declare))
	h.tap(input.KeyF4)
	h.click(along(0, 0.9))
	expect(t, "the settings", s, defaults())
}

func TestShiftAndTheGripDragWithNoJump(t *testing.T) {
	speed := 333.333
	h := start(t, starting(func(t *engine.Tick) { tweak.Number(t, "speed", &speed, 0, 900) }))
	grip := along(0, 0.38)
	h.drag(grip, grip.Add(mgl32.Vec2{0, 3}))
	expect(t, "after a press on the grip", speed, 333.333)

	h.Press(input.KeyLeftShift)
	h.drag(along(0, 0.7), along(0, 0.8))
	expect(t, "after a fine drag", speed, 342.3)
}

func checkRange[T tweak.Numeric](t *testing.T, least, middle, most T) {
	t.Helper()
	number := least
	h := start(t, starting(func(t *engine.Tick) { tweak.Number(t, "n", &number, least, most) }))
	h.click(along(0, 0.5))
	expect(t, fmt.Sprintf("the middle of a %T", number), number, middle)
	h.drag(along(0, 0.5), along(0, 1.1))
	expect(t, fmt.Sprintf("the most of a %T", number), number, most)
	h.drag(along(0, 0.5), along(0, -1))
	expect(t, fmt.Sprintf("the least of a %T", number), number, least)
}

func TestASliderReachesBothEndsOfAnyRange(t *testing.T) {
	checkRange[float32](t, 0.1, 0.4, 0.7)
	checkRange(t, -math.MaxFloat64, 0, math.MaxFloat64)
	checkRange(t, 1e-9, 2e-9, 3e-9)
	checkRange[int8](t, -128, 0, 127)
	checkRange[uint8](t, 0, 128, 255)
	checkRange[int64](t, 1<<62, 1<<62+5, 1<<62+10)
	checkRange[int64](t, math.MinInt64, 0, math.MaxInt64)
	checkRange[uint64](t, 0, 92e17, math.MaxUint64)
	checkRange(t, time.Millisecond, time.Second, 2*time.Second)
}

func TestAValueOutsideItsRangeStaysUntilItIsDragged(t *testing.T) {
	speed := 5000
	h := start(t, engine.Game{Update: hook(func(t *engine.Tick) { tweak.Number(t, "speed", &speed, 0, 100) })})
	h.click(along(0, 0.995))
	expect(t, "untouched", speed, 5000)
	h.click(along(0, 0.5))
	expect(t, "dragged", speed, 50)
	h.click(undoOf(0))
	expect(t, "reset", speed, 5000)
}

func TestAColourFadesToClearAndNotToUnset(t *testing.T) {
	shade := scene.Black
	h := start(t, starting(func(t *engine.Tick) { tweak.Color(t, "shade", &shade) }))
	h.click(along(0, 0.5))
	h.drag(along(4, 0.5), along(4, -0.1))
	expect(t, "the colour", shade, scene.Black.WithAlpha(0))
}

func TestTheWheelAndTheScrollBarReachEveryRow(t *testing.T) {
	var switches [40]bool
	h := start(t, starting(func(t *engine.Tick) {
		for i := range switches {
			tweak.Switch(t, fmt.Sprint("switch ", i), &switches[i])
		}
	}))
	h.turnWheel(along(0, 0.5), -2)
	h.click(along(0, 0.5))
	h.turnWheel(along(0, 0.5), -100)
	h.click(along(12, 0.5))
	h.drag(mgl32.Vec2{628, 370}, mgl32.Vec2{628, 0})
	h.click(along(1, 0.5))
	expect(t, "the switches", switches, [40]bool{1: true, 4: true, 39: true})
}

func TestAChangeLastsThroughRestartsAndSwitches(t *testing.T) {
	var levels []*settings
	var level engine.Game
	var first engine.Game
	level = engine.Game{
		Start: hook(func(t *engine.Tick) {
			s := defaults()
			s.speed += float32(len(levels))
			levels = append(levels, &s)
			s.declare(t)
		}),
		Update: hook(func(t *engine.Tick) {
			if t.Input.Pressed(input.KeyN) {
				first = t.Game()
				t.Switch(engine.Game{Start: level.Start, Update: hook(func(t *engine.Tick) { t.Switch(first) })})
			}
			if t.Input.Pressed(input.KeyR) {
				t.Restart(level)
			}
		}),
	}
	h := start(t, level)
	h.click(along(0, 0.5))
	h.Tap(input.KeyR)
	expect(t, "after a restart", levels[1].speed, 450)

	h.Tap(input.KeyN)
	h.Run(2)
	expect(t, "the levels that were started", len(levels), 3)
	h.click(along(0, 0.1))
	expect(t, "in the level that was switched back to", levels[1].speed, 90)
	h.click(undoOf(0))
	expect(t, "after a reset", [2]float32{levels[1].speed, levels[2].speed}, [2]float32{321, 322})
}

func TestAVariableThatIsSetUpAgainKeepsItsChangeButTheGameMayAlterIt(t *testing.T) {
	health := 100
	h := start(t, engine.Game{Update: hook(func(t *engine.Tick) {
		if t.Input.Pressed(input.KeyH) {
			health--
		}
		if t.Input.Pressed(input.KeyR) {
			health = 100
		}
		tweak.Number(t, "health", &health, 0, 1000)
	})})
	h.click(along(0, 0.5))
	h.Tap(input.KeyH)
	expect(t, "after a hit", health, 499)
	h.Tap(input.KeyR)
	expect(t, "after it was set up again", health, 500)
}

func TestALocalVariableFollowsItsTweak(t *testing.T) {
	var seen float64
	h := start(t, engine.Game{Update: hook(func(t *engine.Tick) {
		speed := 1.5
		tweak.Number(t, "speed", &speed, 0, 10)
		seen = speed
	})})
	h.click(along(0, 0.7))
	h.Run(100)
	expect(t, "dragged", seen, 7)
	h.click(undoOf(0))
	expect(t, "reset", seen, 1.5)
}

func TestATweakDoesNotKeepOldLevelsInMemory(t *testing.T) {
	var scenes []weak.Pointer[scene.Scene]
	var level engine.Game
	level = engine.Game{
		Start: hook(func(t *engine.Tick) {
			scenes = append(scenes, weak.Make(t.Scene))
			tweak.Color(t, "sky", &t.Scene.Background)
		}),
		Update: hook(func(t *engine.Tick) { t.Restart(level) }),
	}
	h := start(t, level)
	runtime.GC()
	if scenes[0].Value() != nil {
		t.Error("the first level is still in memory")
	}
	h.Run(1)
}

func TestMisusePanicsWithTheRule(t *testing.T) {
	number, whole, nan := 1.0, 1, math.NaN()
	tests := []struct {
		want   string
		misuse func(*engine.Tick)
	}{
		{"least must be below most", func(t *engine.Tick) { tweak.Number(t, "a", &whole, 2, 2) }},
		{"least must be below most", func(t *engine.Tick) { tweak.Number(t, "a", &number, nan, 2) }},
		{"both finite", func(t *engine.Tick) { tweak.Number(t, "a", &number, 0, math.Inf(1)) }},
		{"is NaN", func(t *engine.Tick) { tweak.Number(t, "a", &nan, 0, 2) }},
		{"is nil", func(t *engine.Tick) { tweak.Color(t, "a", nil) }},
		{"give the Tick", func(*engine.Tick) { tweak.Number(nil, "a", &number, 0, 2) }},
		{"give the Tick", func(*engine.Tick) { tweak.Go(&engine.Tick{}) }},
		{"1 to 200 bytes", func(t *engine.Tick) { tweak.Number(t, "", &number, 0, 2) }},
		{"1 to 200 bytes", func(t *engine.Tick) { tweak.Number(t, strings.Repeat("a", 201), &number, 0, 2) }},
		{"one name is for one type", func(t *engine.Tick) {
			tweak.Number(t, "a", &number, 0, 2)
			tweak.Number(t, "a", &whole, 0, 2)
		}},
		{`"256" is one too many`, func(t *engine.Tick) {
			for i := range 1000 {
				tweak.Number(t, fmt.Sprint(i), &number, 0, 2)
			}
		}},
	}
	for _, test := range tests {
		var said string
		h := start(t, starting(func(t *engine.Tick) {
			defer func() { said = fmt.Sprint(recover()) }()
			test.misuse(t)
		}))
		h.click(along(0, 0.5))
		if !strings.Contains(said, test.want) {
			t.Errorf("it said %q, want %q", said, test.want)
		}
		number = 1
	}
}
