package game

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene/tiles"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func start(t *testing.T) (*World, *enginetest.Player) {
	t.Helper()
	w := New()
	play := enginetest.Start(t, w.Game())
	play.Run(5)
	return w, play
}

func TestRightWalksRight(t *testing.T) {
	w, play := start(t)
	from := w.Hero.Position()
	play.Press(input.KeyRight)
	play.Run(60)
	moved := w.Hero.Position().Sub(from)
	if moved[0] < 0.9*walkSpeed || moved[0] > walkSpeed || moved[1] != 0 {
		t.Errorf("a second took the hero %v", moved)
	}
	play.Golden("testdata/walking.png")
}

func TestAJumpJustBeforeLandingCounts(t *testing.T) {
	w, play := start(t)
	w.Hero.Teleport(w.Hero.Position().Sub(mgl32.Vec2{0, 20}))
	play.Run(9)
	play.Press(input.KeySpace)
	play.Run(1)
	if w.Hero.Velocity[1] <= 0 {
		t.Fatal("the hero jumped in mid-air")
	}
	play.Run(6)
	if w.Hero.Velocity[1] >= 0 {
		t.Error("the hero did not jump on landing")
	}
}

func TestAJumpJustAfterAnEdgeCounts(t *testing.T) {
	w, play := start(t)
	w.Hero.Teleport(w.Hero.Position().Sub(mgl32.Vec2{0, 40})) // as if the ground had ended
	play.Run(3)
	play.Tap(input.KeySpace)
	if w.Hero.Velocity[1] >= 0 {
		t.Error("the hero did not jump")
	}
}

// recording is a whole game, from the start to the flag.
const recording = "testdata/finish.rec"

// The replay fails at the first tick that is not as it was recorded. After a change that is meant,
// record it anew with go test ./game -update, or by playing with -record.
func TestTheRecordingReachesTheFlag(t *testing.T) {
	if enginetest.Updating() {
		t.Run("record", func(t *testing.T) { record(t, recording) })
	}
	w := New()
	play := enginetest.Replay(t, w.Game(), recording)
	play.AllowOtherRounding = true // it may have been made on another kind of processor than yours
	play.Finish()
	if !w.Won || w.Score == 0 {
		t.Errorf("won %t, score %d", w.Won, w.Score)
	}
}

func TestCoinsAndJumpsAreHeard(t *testing.T) {
	w, play := start(t)
	play.Tap(input.KeySpace)
	w.Hero.Teleport(w.Coins[0].Position())
	play.Run(1)
	if play.TimesPlayed("jump") != 1 || play.TimesPlayed("coin") == 0 {
		t.Errorf("it played %v", play.Played())
	}
}

func TestRestartPutsEverythingBack(t *testing.T) {
	w, play := start(t)
	coins := len(w.Coins)
	startedAt := w.Hero.Position()
	w.Hero.Teleport(w.Coins[0].Position())
	play.Run(1)
	if w.Score == 0 {
		t.Fatal("no coin was collected")
	}
	play.Tap(input.KeyR)
	if w.Score != 0 || len(w.Coins) != coins || w.Hero.Position() != startedAt {
		t.Errorf("score %d, %d coins, hero at %v", w.Score, len(w.Coins), w.Hero.Position())
	}
}

func TestTheMapHasNothingThatIsLeftOut(t *testing.T) {
	w, _ := start(t)
	for _, warning := range w.Level.Map.Warnings {
		t.Error(warning)
	}
}

func TestSlimesStayOnTheirGround(t *testing.T) {
	w, play := start(t)
	slime := w.Enemies[0]
	const platformMiddle, platformTop, platformWidth = 168, 128, 48
	slime.Teleport(mgl32.Vec2{platformMiddle, platformTop})
	for range 300 {
		play.Run(1)
		if at := slime.Position(); mgl32.Abs(at[0]-platformMiddle) > platformWidth/2 || at[1] > platformTop {
			t.Fatalf("the slime has left its platform, for %v", at)
		}
	}
}

// record has a robot run right, and jump at whatever is in its way.
func record(t *testing.T, path string) {
	t.Helper()
	w := New()
	game := w.Game()
	game.Config.Record = path
	play := enginetest.Start(t, game)

	const maxTicks = 3600 // a minute
	play.Press(input.KeyRight)
	for tick := 0; tick < maxTicks && !w.Won; tick++ {
		if w.Hero.OnGround && dangerAhead(w) {
			play.Release(input.KeySpace)
			play.Press(input.KeySpace)
		}
		play.Run(1)
	}
}

// dangerAhead reports whether a wall, a pit or an enemy is just to the right of the hero.
func dangerAhead(w *World) bool {
	feet := w.Hero.Position()
	for _, enemy := range w.Enemies {
		toEnemy := enemy.Position().Sub(feet)
		if toEnemy[0] > 0 && toEnemy.Len() < 30 {
			return true
		}
	}

	ground := w.Level.Tiles("Ground")
	solid := func(x, y float32) bool {
		cell := ground.Cell(feet.Add(mgl32.Vec2{x, y}))
		return ground.At(cell) != tiles.Empty
	}
	wall := solid(20, -4)
	pit := !solid(6, 4) && !solid(6, 20) && !solid(6, 36)
	return wall || pit
}
