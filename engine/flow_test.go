package engine_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
	"github.com/takt-engine/takt/scene"
)

func TestAGameThatIsSwitchedToRunsAtNormalSpeed(t *testing.T) {
	for name, hold := range map[string]func(*loop.Loop){
		"paused":      func(l *loop.Loop) { l.SetPaused(true) },
		"stepping":    func(l *loop.Loop) { l.Step() },
		"slow motion": func(l *loop.Loop) { _ = l.SetSpeed(0.1) },
		"fast motion": func(l *loop.Loop) { _ = l.SetSpeed(4) },
	} {
		ticks, walked := 0, 0
		level := engine.Game{Update: func(t *engine.Tick) error {
			ticks++
			if t.Input.Down(input.KeyRight) {
				walked++
			}
			return nil
		}}
		play := enginetest.Start(t, engine.Game{Frame: func(t *engine.Tick) error {
			if t.Input.Pressed(input.KeyEnter) {
				t.Switch(level)
			}
			return nil
		}})
		hold(play.Loop())
		play.Press(input.KeyRight)
		play.Run(3)
		play.Tap(input.KeyEnter)
		ticks, walked = 0, 0
		play.Run(10)
		if ticks != 10 || walked != 10 {
			t.Errorf("%s: 10 frames had %d ticks, and %d saw the key that is held", name, ticks, walked)
		}
	}
}

// A quest is a game that can be left for a menu with M, and started anew with R.
type quest struct {
	scene *scene.Scene
	back  func(*quest, *engine.Tick) engine.Game // how the menu finds the game again
	log   []string

	sharesScene bool
}

func (q *quest) note(what string, t *engine.Tick) {
	q.log = append(q.log, fmt.Sprintf("%s %d", what, t.Count))
}

func (q *quest) start(t *engine.Tick) error {
	q.note("start", t)
	t.Scene.World.AddCircle(mgl32.Vec2{}, 1, scene.White)
	return t.Loop.SetSpeed(2)
}

func (q *quest) update(t *engine.Tick) error {
	switch {
	case t.Input.Pressed(input.KeyM):
		t.Switch(q.menu(q.back(q, t)))
	case t.Input.Pressed(input.KeyR):
		t.Switch(q.back(q, t))
	case t.Input.Pressed(input.KeyL):
		q.log = append(q.log, fmt.Sprintf("at %.2f s and speed %v", t.Time, t.Loop.Speed()))
	}
	return nil
}

func (q *quest) menu(back engine.Game) engine.Game {
	menu := engine.Game{
		Start: func(t *engine.Tick) error {
			q.note("menu", t)
			return nil
		},
		Update: func(t *engine.Tick) error {
			if t.Input.Pressed(input.KeyEscape) {
				t.Switch(back)
			} else if t.Input.Pressed(input.KeyR) {
				t.Restart(back)
			}
			return nil
		},
	}
	if q.sharesScene {
		menu.Scene = back.Scene
	}
	return menu
}

func (q *quest) ofLiterals() engine.Game {
	return engine.Game{
		Scene:  q.scene,
		Start:  func(t *engine.Tick) error { return q.start(t) },
		Update: func(t *engine.Tick) error { return q.update(t) },
	}
}

func TestAGameThatIsSwitchedBackToGoesOnWhereItWas(t *testing.T) {
	ofMethods := func(q *quest) engine.Game { return engine.Game{Scene: q.scene, Start: q.start, Update: q.update} }
	for name, c := range map[string]struct {
		first func(*quest) engine.Game
		back  func(*quest, *engine.Tick) engine.Game
	}{
		"methods": {
			first: ofMethods,
			back:  func(q *quest, _ *engine.Tick) engine.Game { return ofMethods(q) },
		},
		"literals": {
			first: func(q *quest) engine.Game { return q.ofLiterals() },
			back:  func(q *quest, _ *engine.Tick) engine.Game { return q.ofLiterals() },
		},
		"no scene of its own": {
			first: func(q *quest) engine.Game { return engine.Game{Start: q.start, Update: q.update} },
			back:  func(_ *quest, t *engine.Tick) engine.Game { return t.Game() },
		},
	} {
		for _, sharesScene := range []bool{false, true} {
			q := &quest{scene: scene.New(), back: c.back, sharesScene: sharesScene}
			frame, session := scripted(t, c.first(q))
			tap := func(keys ...input.Button) {
				for _, key := range keys {
					frame(1, input.Press(key), input.Release(key))
				}
			}

			frame(58)
			tap(input.KeyM, input.KeyA, input.KeyEscape, input.KeyM, input.KeyEscape, input.KeyL)
			got := strings.Join(q.log, ", ")
			heroes := session.Game().Scene.World.Len()
			if got != "start 0, menu 0, menu 0, at 1.00 s and speed 2" || heroes != 1 {
				t.Errorf("%s, sharing %t: %s, with %d heroes", name, sharesScene, got, heroes)
			}

			q.log = nil
			tap(input.KeyR, input.KeyL, input.KeyM, input.KeyR, input.KeyL)
			got = strings.Join(q.log, ", ")
			if got != "start 0, at 0.00 s and speed 2, menu 0, start 0, at 0.00 s and speed 2" {
				t.Errorf("%s, sharing %t: restarting gave %s", name, sharesScene, got)
			}
		}
	}
}

func TestThePressThatSwitchesFromFrameDoesNotFireAgain(t *testing.T) {
	var seen []string
	menu := engine.Game{Update: func(t *engine.Tick) error {
		seen = append(seen, fmt.Sprint(t.Input.Pressed(input.KeyEscape), t.Input.Down(input.KeyEscape)))
		return nil
	}}
	play := enginetest.Start(t, engine.Game{Frame: func(t *engine.Tick) error {
		if t.Input.Pressed(input.KeyEscape) {
			t.Switch(menu)
		}
		return nil
	}})
	play.Tap(input.KeyEscape)
	play.Run(1)
	play.Tap(input.KeyEscape)
	if got := strings.Join(seen, "; "); got != "false true; false false; true true" {
		t.Error(got)
	}
}

func TestAGameWithNoSceneOfItsOwnRestartsInANewOne(t *testing.T) {
	play := enginetest.Start(t, engine.Game{
		Start: func(t *engine.Tick) error {
			t.Scene.World.AddCircle(mgl32.Vec2{}, 1, scene.White)
			return nil
		},
		Update: func(t *engine.Tick) error {
			t.Restart(t.Game())
			return nil
		},
	})
	first := play.Scene()
	play.Run(3)
	if play.Scene() == first || play.Scene().World.Len() != 1 {
		t.Errorf("it has %d heroes", play.Scene().World.Len())
	}
}

func TestALevelThatIsLeftForGoodIsFreed(t *testing.T) {
	var first weak.Pointer[scene.Scene]
	play := enginetest.Start(t, engine.Game{Update: func(t *engine.Tick) error {
		first = weak.Make(t.Scene)
		t.Switch(engine.Game{})
		return nil
	}})
	play.Run(3)
	runtime.GC()
	if first.Value() != nil {
		t.Error("its scene is still held")
	}
}

func TestSendingAHeldKeyPressesItAndLeavesItDown(t *testing.T) {
	for _, paused := range []bool{false, true} {
		var seen []string
		play := enginetest.Start(t, engine.Game{
			Frame: func(t *engine.Tick) error {
				if t.Input.Pressed(input.KeyEnter) {
					t.Send(input.KeyR)
					t.Loop.SetPaused(false)
				}
				return nil
			},
			Update: func(t *engine.Tick) error {
				in := t.Input
				seen = append(seen, fmt.Sprint(in.Presses(input.KeyR), in.Down(input.KeyR), in.Released(input.KeyR)))
				return nil
			},
		})
		play.Loop().SetPaused(paused)
		play.Press(input.KeyR)
		play.Run(2)
		seen = nil
		play.Tap(input.KeyEnter)
		play.Run(1)
		if got := strings.Join(seen, "; "); got != "1 true false; 0 true false" {
			t.Errorf("paused %t: %s", paused, got)
		}
	}
}

// A chase is a game whose cameras follow a hero who runs in 2D, and the pilot of a ship that spins in 3D.
type chase struct {
	scene       *scene.Scene
	hero        scene.Sprite
	ship, pilot scene.Node

	toldHero  mgl32.Vec2 // where Frame last heard that they are drawn
	toldPilot mgl32.Vec3
}

const chaseSpeed = 240 // of the hero, along x

func newChase() *chase {
	c := &chase{scene: scene.New()}
	c.hero = c.scene.World.AddCircle(mgl32.Vec2{}, 4, scene.White)
	c.ship = c.scene.Add(nil)
	c.pilot = c.ship.Add(nil).SetPosition(mgl32.Vec3{3, 0, 0})
	return c
}

func (c *chase) update(t *engine.Tick) error {
	if c.hero.DrawnPosition() != c.hero.Position() || c.pilot.DrawnPosition() != c.pilot.WorldPosition() {
		return fmt.Errorf("tick %d can see the frames", t.Count)
	}
	c.hero.Move(mgl32.Vec2{chaseSpeed * t.Dt, float32(t.Count % 3)})
	c.ship.Rotate(up, 6*t.Dt)
	return nil
}

func (c *chase) frame(t *engine.Tick) error {
	c.toldHero = c.hero.DrawnPosition()
	c.toldPilot = c.pilot.DrawnPosition()
	t.Scene.Camera2D.Follow = c.hero
	t.Scene.Camera2D.Offset = mgl32.Vec2{0, -20}
	t.Scene.Camera.Follow = c.pilot
	t.Scene.Camera.Offset = up
	return nil
}

// That the pixels stand still too is tested in gl/render.
func TestACameraThatFollowsHoldsTheHeroStillAtAnyFrameRate(t *testing.T) {
	const frameRate = 144
	c := newChase()
	s := c.scene
	label := s.Screen.AddRect(mgl32.Vec2{}, mgl32.Vec2{}, scene.White).Follow(c.pilot, up)
	session, err := engine.NewSession(engine.Game{
		Scene:  s,
		Config: engine.Config{Loop: loop.Config{FrameCap: frameRate, Clock: &simulate.Clock{}}},
		Update: c.update,
		Frame:  c.frame,
	})
	if err != nil {
		t.Fatal(err)
	}

	var hero mgl32.Vec2 // as the last frame drew them
	var pilot mgl32.Vec3
	for frame := range 100 {
		if err := session.Frame(); err != nil {
			t.Fatal(err)
		}
		if frame > 0 && (c.toldHero.Sub(hero).Len() > 1e-3 || c.toldPilot.Sub(pilot).Len() > 1e-3) {
			t.Fatalf("frame %d was told %v and %v, want %v and %v", frame, c.toldHero, c.toldPilot, hero, pilot)
		}

		blend := float32(session.Loop().Totals().Remainder) / float32(time.Second/60)
		pretendToDraw(s, blend)
		stride := c.hero.DrawnPosition()[0] - hero[0]
		if hero[0] > 0 && mgl32.Abs(stride-float32(chaseSpeed)/frameRate) > 1e-3 {
			t.Fatalf("frame %d moves the hero by %v, which is not an even pace", frame, stride)
		}
		hero = c.hero.DrawnPosition()
		pilot = c.pilot.DrawnPosition()

		if onScreen := s.FromWorld(hero); onScreen.Sub(mgl32.Vec2{480, 320}).Len() > 1e-3 {
			t.Fatalf("frame %d shows the hero at %v", frame, onScreen)
		}
		if label.Position().Sub(mgl32.Vec2{480, 300}).Len() > 1e-2 {
			t.Fatalf("frame %d shows the pilot's label at %v", frame, label.Position())
		}
		if distance := s.Camera.Eye().Sub(pilot.Add(up)).Len(); mgl32.Abs(distance-4) > 1e-3 {
			t.Fatalf("frame %d shows the pilot from %v away", frame, distance)
		}
	}

	stopped := s.Camera2D.Scroll
	c.hero.Remove()
	pretendToDraw(s, 1)
	if s.Camera2D.Scroll != stopped || hero[0] < 150 {
		t.Errorf("the camera went from %v to %v, after a hero at %v", stopped, s.Camera2D.Scroll, hero)
	}
}
