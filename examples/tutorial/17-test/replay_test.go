package main

import (
	"testing"

	"github.com/takt-engine/takt/engine/enginetest"
)

func TestTheRecordedRoundPlaysTheSame(t *testing.T) {
	g := newGame()
	play := enginetest.Replay(t, g.forEngine(), "testdata/round.rec")
	play.AllowOtherRounding = true // if it was recorded on another kind of processor
	play.Finish()

	if len(g.wall.bricks) == columns*len(rowColors) {
		t.Error("no brick was hit")
	}
}
