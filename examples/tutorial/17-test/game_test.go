package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
)

const second = 60 // ticks

func TestThePaddleStopsAtTheEdge(t *testing.T) {
	g := newGame()
	play := enginetest.Start(t, g.forEngine())

	play.Press(input.KeyRight)
	play.Run(2 * second)

	_, bottomRight := g.paddle.Bounds()
	if bottomRight.X() != width {
		t.Errorf("the paddle ends at %v, want %v", bottomRight.X(), width)
	}
}

func TestAMissCostsALife(t *testing.T) {
	g := newGame()
	play := enginetest.Start(t, g.forEngine())

	play.Tap(input.KeySpace)
	play.Press(input.KeyLeft) // out of the ball's way
	play.Run(10 * second)

	if g.lives != startLives-1 || !g.ball.resting() {
		t.Errorf("%d lives are left, and the ball moves by %v", g.lives, g.ball.velocity)
	}
}

func TestTheLastBrickWinsAndSpacePlaysAgain(t *testing.T) {
	g := newGame()
	for _, brick := range g.wall.bricks[1:] {
		brick.Remove()
	}
	g.wall.bricks = g.wall.bricks[:1]
	g.wall.bricks[0].SetSize(mgl32.Vec2{width, 14}) // too wide to miss
	play := enginetest.Start(t, g.forEngine())

	play.Tap(input.KeySpace)
	play.Run(2 * second)
	if !g.won() {
		t.Fatal("the game was not won")
	}

	play.Tap(input.KeySpace)
	if play.Scene() == g.scene {
		t.Error("no new game began")
	}
}
