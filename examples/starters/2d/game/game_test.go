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
	if way := w.Hero.Position().Sub(from); way[0] < 0.9*walkSpeed || way[0] > walkSpeed || way[1] != 0 {
		t.Errorf("a second took the hero %v", way)
	}
	play.Golden("testdata/walking.png")
}

func TestAJumpJustBeforeLandingCounts(t *testing.T) {
	w, play := start(t)
	w.Hero.Teleport(w.Hero.Position().Sub(mgl32.Vec2{0, 20}))
	play.Run(9)
	play.Press(input.KeySpace)
	if play.Run(1); w.Hero.Velocity[1] <= 0 {
		t.Fatal("the hero jumped in mid-air")
	}
	if play.Run(6); w.Hero.Velocity[1] >= 0 {
		t.Error("the hero did not jump on landing")
	}
}

func TestAJumpJustAfterAnEdgeCounts(t *testing.T) {
	w, play := start(t)
	w.Hero.Teleport(w.Hero.Position().Sub(mgl32.Vec2{0, 40})) // as if the ground had ended
	play.Run(3)
	if play.Tap(input.KeySpace); w.Hero.Velocity[1] >= 0 {
		t.Error("the hero did not jump")
	}
}

func TestTheRecordingReachesTheFlag(t *testing.T) {
	const recording = "testdata/finish.rec"
	if enginetest.Updating() {
		t.Run("record", func(t *testing.T) { record(t, recording) })
	}
	w := New()
	enginetest.Replay(t, w.Game(), recording).Finish()
	if !w.Won || w.Score == 0 {
		t.Errorf("won %t, score %d. If the game has changed, record it anew with -record, or with go test ./game -update", w.Won, w.Score)
	}
}

func TestRestartPutsEverythingBack(t *testing.T) {
	w, play := start(t)
	coins := len(w.Coins)
	w.Hero.Teleport(w.Coins[0].Position())
	if play.Run(1); w.Score == 0 {
		t.Fatal("no coin was collected")
	}
	if play.Tap(input.KeyR); w.Score != 0 || len(w.Coins) != coins || w.Hero.Position() != w.start {
		t.Errorf("score %d, %d coins, hero at %v", w.Score, len(w.Coins), w.Hero.Position())
	}
}

// record has a robot run right, and jump at whatever is in its way.
func record(t *testing.T, path string) {
	t.Helper()
	w := New()
	game := w.Game()
	game.Config.Record = path
	play := enginetest.Start(t, game)
	play.Press(input.KeyRight)
	for tick := 0; tick < 3600 && !w.Won; tick++ {
		solid := func(x, y float32) bool {
			return w.Level.At(w.Level.Cell(w.Hero.Position().Add(mgl32.Vec2{x, y}))) != tiles.Empty
		}
		danger := solid(20, -4) || !solid(6, 4) && !solid(6, 20) && !solid(6, 36)
		for _, enemy := range w.Enemies {
			ahead := enemy.Position().Sub(w.Hero.Position())
			danger = danger || ahead[0] > 0 && ahead.Len() < 30
		}
		if danger && w.Hero.OnGround {
			play.Release(input.KeySpace)
			play.Press(input.KeySpace)
		}
		play.Run(1)
	}
}
