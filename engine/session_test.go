package engine_test

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
	_ "github.com/takt-engine/takt/rigs/seeded"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

func moved(x, y float32) input.Event { return input.Event{Kind: input.Moved, XY: mgl32.Vec2{x, y}} }

// scripted starts a game under a style that runs as many ticks as each frame is told to.
func scripted(t rapid.TB, game engine.Game) (frame func(ticks int, events ...input.Event), session *engine.Session) {
	due := 0
	step := func(b loop.Budget) loop.Plan { return loop.Plan{Ticks: due, Length: b.Tick} }
	game.Config.Loop = loop.Config{Clock: &simulate.Clock{}, Style: loop.Style{Step: step}}
	session, err := engine.NewSession(game)
	if err != nil {
		t.Fatal(err)
	}
	return func(ticks int, events ...input.Event) {
		due = ticks
		if err := session.Frame(events...); err != nil {
			t.Fatal(err)
		}
	}, session
}

func TestEveryEventReachesExactlyOneTickAndOneFrame(t *testing.T) {
	type tally struct {
		presses int
		move    float32
		text    string
	}
	count := func(into *tally) func(*engine.Tick) error {
		return func(t *engine.Tick) error {
			into.presses += t.Input.Presses(input.KeyA)
			into.move += t.Input.Move()[0]
			into.text += t.Input.Text()
			return nil
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		var sent, ticked, framed tally
		frame, _ := scripted(t, engine.Game{Update: count(&ticked), Frame: count(&framed)})
		frame(0, moved(0, 0))
		for range 30 {
			var events []input.Event
			for _, step := range rapid.SliceOfN(rapid.IntRange(0, 9), 0, 5).Draw(t, "steps") {
				sent.move += float32(step)
				events = append(events, moved(sent.move, 0))
				if step < 3 {
					letter := 'a' + rune(step)
					typed := input.Event{Kind: input.Typed, Rune: letter}
					events = append(events, input.Press(input.KeyA), typed, input.Release(input.KeyA))
					sent.presses++
					sent.text += string(letter)
				}
			}
			frame(rapid.IntRange(0, 5).Draw(t, "ticks"), events...)
		}

		frame(1)
		if ticked != sent || framed != sent {
			t.Fatalf("sent %v; ticks saw %v, and frames %v", sent, ticked, framed)
		}
	})
}

func TestWhatHappensInAPauseDoesNotFireAfterIt(t *testing.T) {
	var seen []string
	play := enginetest.Start(t, engine.Game{
		Frame: func(t *engine.Tick) error {
			if t.Input.Pressed(input.KeyP) {
				t.Loop.SetPaused(!t.Loop.Paused())
			}
			return nil
		},
		Update: func(t *engine.Tick) error {
			in := t.Input
			pressed := in.Pressed(input.KeyB, input.KeyC, input.KeyP)
			line := fmt.Sprint(in.Down(input.KeyA), in.Down(input.KeyB), pressed, in.Move(), t.Cursor)
			seen = append(seen, line)
			return nil
		},
	})
	play.MoveCursor(mgl32.Vec2{1, 1})
	play.Press(input.KeyA)
	play.Run(1)
	play.Tap(input.KeyP)
	play.Release(input.KeyA)
	play.Press(input.KeyB)
	play.MoveCursor(mgl32.Vec2{9, 9})
	play.Tap(input.KeyC)
	play.Run(5)
	play.Loop().Step()
	play.Run(5)
	play.Tap(input.KeyP)

	want := []string{
		"true false false [0 0] [1 1]",
		"false true false [0 0] [9 9]",
		"false true false [0 0] [9 9]",
	}
	if got := strings.Join(seen, "; "); got != strings.Join(want, "; ") {
		t.Error(got)
	}
}

// observer logs all that its ticks can see. Its frames orbit with the mouse.
func observer(log *strings.Builder, config engine.Config, drift float32) engine.Game {
	var node scene.Node
	return engine.Game{
		Config: config,
		Frame:  engine.Orbit,
		Start: func(t *engine.Tick) error {
			node = t.Scene.Add(scene.Cube())
			fmt.Fprintln(log, t.View, t.Rand.Int())
			return nil
		},
		Update: func(t *engine.Tick) error {
			hit, _ := t.Scene.Pick(t.Cursor)
			t.Scene.Camera2D.Scroll[0]++
			if t.Count == 100 {
				node.Move(mgl32.Vec3{drift, 0, 0})
			}
			fmt.Fprint(log, t.Dt, t.Time, t.View, t.WorldCursor, t.Rand.Int(), "; ")
			fmt.Fprintln(log, t.Input.Down(input.MouseLeft), t.Input.Move(), t.Scene.Camera.Yaw, hit.Point)
			return nil
		},
	}
}

func TestAReplayGivesTheSameTicksAndSaysWhereItDoesNot(t *testing.T) {
	var recorded, replayed strings.Builder
	path := filepath.Join(t.TempDir(), "run.rec")
	config := engine.Config{Record: path, Seed: 7, Window: window.Config{Width: 300, Height: 200}}
	frame, session := scripted(t, observer(&recorded, config, 0))
	for i := range 150 {
		sway := moved(150+50*float32(math.Sin(float64(i))), 100)
		button := input.Event{Button: input.MouseLeft, Value: float32(i / 9 % 2)}
		frame(i%4, sway, button)
		if i == 70 {
			_ = session.Loop().SetTickRate(25)
		}
	}
	if err := session.Close(); err != nil {
		t.Fatal(err)
	}
	if lines := strings.Count(recorded.String(), "\n"); lines != 224 {
		t.Errorf("it logged %d lines", lines)
	}

	for _, drift := range []float32{0, 0.01} {
		replayed.Reset()
		frame, session = scripted(t, observer(&replayed, engine.Config{Replay: path}, drift))
		for !session.Replayed() {
			frame(7, moved(1, 2), input.Press(input.MouseLeft))
		}
		err := session.Close()
		if drift == 0 && (err != nil || replayed.String() != recorded.String()) {
			t.Errorf("%v, or the ticks differ", err)
		}
		const divergence = "first at tick 100 (1.67 s in), in node poses:"
		if drift != 0 && (!errors.Is(err, engine.ErrDiverged) || !errorSays(err, divergence)) {
			t.Error(err)
		}
	}
}

func TestSwitchingStartsAnotherGame(t *testing.T) {
	var log []string
	level := engine.Game{Update: func(t *engine.Tick) error {
		log = append(log, fmt.Sprint("level ", t.Count))
		return engine.Quit
	}}
	play := enginetest.Start(t, engine.Game{Update: func(t *engine.Tick) error {
		log = append(log, fmt.Sprint("title ", t.Count))
		if t.Time > (time.Second / 100).Seconds() {
			t.Switch(level)
		}
		return nil
	}})
	title := play.Scene()
	play.Run(9)
	if strings.Join(log, ", ") != "title 0, title 1, level 0" || !play.Done() || play.Scene() == title {
		t.Error(log)
	}
}

func TestFlyingGoesWhereTheCameraLooks(t *testing.T) {
	s := scene.New()
	s.Camera = scene.Camera{}
	play := enginetest.Start(t, engine.Game{Scene: s, Frame: engine.Fly(2)})
	play.MoveCursor(mgl32.Vec2{})
	play.Tap(input.MouseLeft)
	play.MoveCursor(mgl32.Vec2{math.Pi / 2 / 0.0025, 0}) // a quarter turn to the right
	play.Run(1)
	play.Press(input.KeyW)
	play.Run(60)
	if s.Camera.Eye().Sub(mgl32.Vec3{2, 0, 0}).Len() > 0.01 {
		t.Errorf("it flew to %v", s.Camera.Eye())
	}
}

func TestAMenuIsReplayedIfItSendsAndCaughtIfItMeddles(t *testing.T) {
	for _, sends := range []bool{true, false} {
		var ball scene.Sprite
		game := engine.Game{
			Start: func(t *engine.Tick) error {
				ball = t.Scene.World.AddCircle(mgl32.Vec2{}, 1, scene.White)
				return nil
			},
			Update: func(t *engine.Tick) error {
				if t.Input.Pressed(input.KeyR) {
					ball.Teleport(t.Cursor)
				}
				return nil
			},
			Frame: func(t *engine.Tick) error {
				t.Window.CaptureCursor(true)
				t.Loop.SetPaused(t.Input.Down(input.KeyP))
				if !t.Input.Pressed(input.KeyEnter) {
					return nil
				}
				if sends {
					t.Send(input.KeyR)
				} else {
					ball.Teleport(t.Cursor)
				}
				return nil
			},
		}
		path := filepath.Join(t.TempDir(), "menu.rec")
		for _, config := range []engine.Config{{Record: path}, {Replay: path}} {
			game.Config = config
			frame, session := scripted(t, game)
			frame(3)
			frame(3, input.Press(input.KeyP), input.Press(input.KeyEnter))
			frame(3, input.Release(input.KeyP))
			err := session.Close()

			same := sends || config.Record != ""
			diverged := errors.Is(err, engine.ErrDiverged)
			teleported := ball.Position() == mgl32.Vec2{480, 300}
			if diverged == same || teleported != same {
				t.Errorf("sends %t, %+v: the ball is at %v, and %v", sends, game.Config, ball.Position(), err)
			}
		}
	}
}
