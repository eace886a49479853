package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func start(t *testing.T) (*enginetest.Player, *arena) {
	t.Helper()
	game, a, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	game.Config.Window = window.Config{Width: int(field.X()), Height: int(field.Y())}
	play := enginetest.Start(t, game)
	play.Run(1)
	return play, a
}

// fireUntil aims at the first rock, and holds the trigger.
func fireUntil(t *testing.T, play *enginetest.Player, a *arena, done func() bool) {
	t.Helper()
	play.Press(input.MouseLeft)
	for range 1000 {
		play.MoveCursor(a.rocks[0].Position())
		play.Run(1)
		if done() {
			return
		}
	}
	t.Fatal("that never came about")
}

func TestARockThatIsHitFlashesAndKeepsItsColor(t *testing.T) {
	play, a := start(t)
	target := a.rocks[0]
	tint := target.Color()
	target.Teleport(field.Mul(0.5).Add(mgl32.Vec2{90, 0})).SetZ(1)
	fireUntil(t, play, a, func() bool { return target.Data().X() > 0 })
	a.fire.Hidden = true
	at := target.Position()
	if got := play.Picture().NRGBAAt(int(at.X()), int(at.Y())); got.G < 200 || target.Color() != tint {
		t.Errorf("it is drawn as %v, and tinted %v", got, target.Color())
	}
}

func TestBrokenRocksAreLoggedWithinThePanel(t *testing.T) {
	play, a := start(t)
	fireUntil(t, play, a, func() bool { return a.broken == 3 })
	play.Run(15)
	picture := play.Picture()
	if enginetest.Updating() {
		play.Golden("../../docs/arena.png")
	}

	inside, above := 0, 0
	for y := 290; y < 400; y++ {
		for x := range 200 {
			switch {
			case scene.Color(picture.NRGBAAt(x, y)) != scene.White:
			case float32(y) < a.log.pane.Clip.Low.Y():
				above++
			default:
				inside++
			}
		}
	}
	if inside < 100 || above > 0 {
		t.Errorf("%d pixels of text are in the panel, and %d above it", inside, above)
	}
}
