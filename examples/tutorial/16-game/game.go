package main

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

const (
	width, height = 480, 300

	paddleWidth, paddleHeight = 72, 8
	paddleY                   = 280
	paddleSpeed               = 320 // pixels a second

	startLives = 3
)

var serve = input.Action{input.KeySpace, input.PadA}

type game struct {
	scene  *scene.Scene
	paddle scene.Sprite
	ball   ball
	wall   *wall
	lives  int

	status, banner scene.Text
}

func newGame() *game {
	s := scene.New()
	s.Size = mgl32.Vec2{width, height}
	s.Background = scene.RGB(0x1a2440)
	g := &game{scene: s, wall: newWall(s.World), lives: startLives}

	paddleSize := mgl32.Vec2{paddleWidth, paddleHeight}
	g.paddle = s.World.AddRect(mgl32.Vec2{width / 2, paddleY}, paddleSize, scene.RGB(0x70c8ff))
	g.paddle.SetOrigin(mgl32.Vec2{0.5, 0.5}) // its position is its middle
	g.ball.Sprite = s.World.AddCircle(g.onPaddle(), ballRadius, scene.White)

	g.status = s.Screen.AddText("", scene.TextStyle{Size: 14})
	g.status.SetPosition(mgl32.Vec2{12, 12})
	g.banner = s.Screen.AddText("", scene.TextStyle{Size: 20, Align: scene.Center})
	g.banner.SetPosition(mgl32.Vec2{width / 2, 170})
	g.writeLabels()
	return g
}

func (g *game) forEngine() engine.Game {
	return engine.Game{Scene: g.scene, Update: g.update}
}

func (g *game) won() bool  { return len(g.wall.bricks) == 0 }
func (g *game) lost() bool { return g.lives == 0 }

func (g *game) update(t *engine.Tick) error {
	if g.won() || g.lost() {
		if t.Input.Pressed(serve...) {
			t.Switch(newGame().forEngine())
		}
		return nil
	}
	g.movePaddle(t)
	g.moveBall(t)
	g.writeLabels()
	return nil
}

func (g *game) movePaddle(t *engine.Tick) {
	x := g.paddle.Position().X() + t.Input.Axis(input.Horizontal)*paddleSpeed*t.Dt
	x = mgl32.Clamp(x, paddleWidth/2, width-paddleWidth/2)
	g.paddle.SetPosition(mgl32.Vec2{x, paddleY})
}

func (g *game) moveBall(t *engine.Tick) {
	if g.ball.resting() {
		g.ball.SetPosition(g.onPaddle())
		if t.Input.Pressed(serve...) {
			g.ball.launch(t.Rand.Float32() - 0.5)
		}
		return
	}

	g.ball.fly(t.Dt, g.wall)
	g.ball.bounceOff(g.paddle)
	if g.ball.Position().Y() > height+ballRadius {
		g.lives--
		g.ball.velocity = mgl32.Vec2{}
		g.ball.Teleport(g.onPaddle())
	}
}

// onPaddle returns where the ball rests.
func (g *game) onPaddle() mgl32.Vec2 {
	return g.paddle.Position().Sub(mgl32.Vec2{0, paddleHeight/2 + ballRadius})
}

func (g *game) writeLabels() {
	g.status.SetText(fmt.Sprintf("Bricks %d     Lives %d", len(g.wall.bricks), g.lives))
	switch {
	case g.won():
		g.banner.SetText("You won! Space plays again")
	case g.lost():
		g.banner.SetText("Game over. Space plays again")
	case g.ball.resting():
		g.banner.SetText("Arrows steer, Space serves")
	default:
		g.banner.SetText("")
	}
}
