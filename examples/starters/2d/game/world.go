// Package game is a small platformer: collect coins, mind the slimes, reach the flag.
package game

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/audio"
	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/tweak"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiled"
	"github.com/takt-engine/takt/window"
)

const (
	title = "Platformer"

	screenWidth, screenHeight = 320, 200

	coinPoints  = 10
	enemyPoints = 50

	fatalFall = 64 // pixels below the level
)

var restartButtons = input.Action{input.KeyR, input.PadY}

// A World is the whole state of the game. It plays by itself, or under a [Menu].
type World struct {
	Level   *tiled.Level
	Hero    Hero
	Enemies []*Enemy
	Coins   []*Body
	Flag    Body
	Score   int
	Won     bool
	Best    int // of the games that reached the flag
	Keys    Keys

	onWin func() // is not called in a replay, which is nobody's achievement

	scene     *scene.Scene
	art       *Art
	sounds    sounds
	effects   *audio.Group
	start     mgl32.Vec2 // of the hero
	scoreText scene.Text
	banner    scene.Text
	harmless  bool // enemies do not hurt
}

// New returns a world that is built when its game starts.
func New() *World { return &World{Keys: usualKeys(), scene: scene.New()} }

// Game returns the world as something for the engine to run.
func (w *World) Game() engine.Game {
	return engine.Game{
		Scene:  w.scene,
		Start:  w.build,
		Update: w.update,
		State:  w.state,
		Config: engine.Config{Window: window.Config{Title: title}},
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

	if err := w.recordSettings(t); err != nil {
		return err
	}
	w.sounds = makeSounds()
	w.effects = audio.Of(t).Effects
	art, err := LoadArt()
	if err != nil {
		return err
	}
	w.art = art
	if err := w.addLevel(); err != nil {
		return err
	}

	w.scene.Size = mgl32.Vec2{screenWidth, screenHeight}
	w.scene.WholePixels = true
	w.addHUD()
	return w.restart()
}

// recordSettings puts what the ticks take from the player's saved game into any recording. In a replay it sets
// that to what the recording's player had.
func (w *World) recordSettings(t *engine.Tick) error {
	return errors.Join(engine.RecordSetting(t, "best score", &w.Best), engine.RecordSetting(t, "keys", &w.Keys))
}

func (w *World) addHUD() {
	screen := w.scene.Screen
	w.scoreText = screen.AddText("", scene.TextStyle{Size: 11, Shadow: true})
	w.scoreText.At(mgl32.Vec2{8, 6})

	w.banner = screen.AddText("", scene.TextStyle{Size: 16, Align: scene.Center, Width: 300, Shadow: true})
	w.banner.At(mgl32.Vec2{middle, 50})
	w.banner.SetColor(gold)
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
		w.hurt()
	}
	w.follow()

	if !w.Won && w.Hero.touches(&w.Flag) {
		w.win(t)
	}
	return nil
}

func (w *World) win(t *engine.Tick) {
	w.Won = true
	w.Best = max(w.Best, w.Score)
	w.effects.Play(w.sounds.win)
	w.banner.SetText(fmt.Sprintf("You made it! Best score: %d\nPress R to play again", w.Best))
	if w.onWin != nil && !t.Replaying {
		w.onWin()
	}
}

// collect reports whether the coin is gone.
func (w *World) collect(coin *Body) bool {
	if w.Hero.touches(coin) {
		w.effects.Play(w.sounds.coin).SetPosition(coin.Position())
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
			w.hurt()
		}
		return false
	}

	w.effects.Play(w.sounds.stomp).SetPosition(enemy.Position())
	enemy.Remove()
	w.Hero.Velocity[1] = -bounce * jumpSpeed
	w.setScore(w.Score + enemyPoints)
	return true
}

func (w *World) setScore(score int) {
	w.Score = score
	w.scoreText.SetText(fmt.Sprintf("Score %d", score))
}

func (w *World) hurt() {
	w.effects.Play(w.sounds.hurt)
	w.respawn()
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
