package main

import (
	"testing"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
)

func TestRightRollsTheBall(t *testing.T) {
	game, ball := newGame()
	play := enginetest.Start(t, game)
	play.Press(input.KeyRight)
	play.Run(30)
	if x := ball.Position().X(); x < 179 || x > 181 {
		t.Errorf("half a second took the ball to %v", x)
	}
}
