// Package game is a small platformer: collect coins, mind the slimes, reach the flag.
package game

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/tweak"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiled"
	"github.com/takt-engine/takt/window"
)

const (
	coinPoints  = 10
	enemyPoints = 50

	fatalFall = 64 // pixels below the level
)

var restartButtons = input.Action{input.KeyR, input.PadStart}

// A World is the whole state of the game.
type World struct {
	Level   *tiled.Level
	Hero    Hero
	Enemies []*Enemy
	Coins   []*Body
	Flag    Body
	Score   int
	Won     bool
	Best    int // of the games that reached the flag

	BestFile string // where Best is kept; nowhere if empty, as in tests

	scene     *scene.Scene
	art       *Art
	start     mgl32.Vec2 // of the hero
	scoreText scene.Text
	banner    scene.Text
	harmless  bool // enemies do not hurt
}

// New returns a world that is built when its game starts.
func New() *World { return &World{scene: scene.New()} }

// Game returns the world as something for the engine to run.
func (w *World) Game() engine.Game {
	return engine.Game{
		Scene:  w.scene,
		Start:  w.build,
		Update: w.update,
		State:  w.state,
		Config: engine.Config{Window: window.Config{Title: "Platformer"}},
	}
}

// state tells a replay what to compare besides the scene.
func (w *World) state(s *engine.State) {
	s.Int("score", w.Score)
	s.Float("hero velocity", w.Hero.Velocity[:]...)
	s.Float("jump timers", w.Hero.wantsJump, w.Hero.mayJump)
}

func (w *World) build(t *engine.Tick) error {
	// F4 shows these on a panel, to drag while you play.
	tweak.Number(t, "jump speed", &jumpSpeed, 100, 600)
	tweak.Number(t, "gravity", &gravity, 100, 2000)
	tweak.Switch(t, "harmless slimes", &w.harmless)

	if err := w.loadBest(t); err != nil {
		return err
	}
	art, err := LoadArt()
	if err != nil {
		return err
	}
	w.art = art
	if err := w.addLevel(); err != nil {
		return err
	}

	w.scene.Size = mgl32.Vec2{320, 200}
	w.scene.WholePixels = true
	w.addHUD()
	return w.restart()
}

func (w *World) addHUD() {
	screen := w.scene.Screen
	w.scoreText = screen.AddText("", scene.TextStyle{Size: 11, Shadow: true})
	w.scoreText.At(mgl32.Vec2{8, 6})

	w.banner = screen.AddText("", scene.TextStyle{Size: 16, Align: scene.Center, Width: 300, Shadow: true})
	w.banner.At(mgl32.Vec2{160, 50})
	w.banner.SetColor(scene.RGB(0xffd84a))
}

// restart begins a new game.
func (w *World) restart() error {
	if err := w.populate(); err != nil {
		return err
	}
	w.Won = false
	w.setScore(0)
	w.banner.SetText("")
	w.respawn()
	return nil
}

func (w *World) update(t *engine.Tick) error {
	if t.Input.Pressed(restartButtons...) {
		return w.restart()
	}

	w.Hero.update(w, t)
	w.Coins = slices.DeleteFunc(w.Coins, w.collect)
	for _, enemy := range w.Enemies {
		enemy.move(enemy, w, t.Dt)
	}
	w.Enemies = slices.DeleteFunc(w.Enemies, w.fight)

	if w.Hero.Position()[1] > w.levelSize()[1]+fatalFall {
		w.respawn()
	}
	w.follow()

	if !w.Won && w.Hero.touches(&w.Flag) {
		return w.win(t)
	}
	return nil
}

func (w *World) win(t *engine.Tick) error {
	w.Won = true
	err := w.saveBest(t)
	w.banner.SetText(fmt.Sprintf("You made it! Best score: %d\nPress R to play again", w.Best))
	return err
}

// collect reports whether the coin is gone.
func (w *World) collect(coin *Body) bool {
	if w.Hero.touches(coin) {
		coin.Remove()
		w.setScore(w.Score + coinPoints)
	}
	return !coin.Alive()
}

// fight reports whether the enemy is gone. The hero wins by landing on it, and loses otherwise.
func (w *World) fight(enemy *Enemy) bool {
	if !w.Hero.touches(&enemy.Body) {
		return false
	}
	falling := w.Hero.Velocity[1] > 0
	if !falling {
		if !w.harmless {
			w.respawn()
		}
		return false
	}

	enemy.Remove()
	w.Hero.Velocity[1] = -bounce * jumpSpeed
	w.setScore(w.Score + enemyPoints)
	return true
}

func (w *World) setScore(score int) {
	w.Score = score
	w.scoreText.SetText(fmt.Sprintf("Score %d", score))
}

func (w *World) respawn() {
	w.Hero.Teleport(w.start)
	w.Hero.Velocity = mgl32.Vec2{}
	w.follow()
	w.scene.Cut() // so that the camera jumps back, rather than glides
}

// follow keeps the hero in the middle of the view, and the view within the level.
func (w *World) follow() {
	wanted := w.Hero.Position().Sub(w.scene.Size.Mul(0.5))
	maxScroll := w.levelSize().Sub(w.scene.Size)
	for axis := range wanted {
		w.scene.Camera2D.Scroll[axis] = mgl32.Clamp(wanted[axis], 0, maxScroll[axis])
	}
}
