// Package game is a small platformer: collect coins, mind the slimes, reach the flag.
package game

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
	"github.com/takt-engine/takt/window"
)

// The tiles, in the order of tiles.png.
const (
	grass tiles.Tile = iota + 1
	earth
	stone
)

var restart = input.Action{input.KeyR, input.PadStart}

// A World is the whole state of the game.
type World struct {
	Level   *tiles.Map
	Hero    Hero
	Enemies []*Enemy
	Coins   []*Body
	Flag    Body
	Score   int
	Won     bool
	Best    int // of the games that reached the flag

	BestFile string // where Best is kept; nowhere if empty, as in tests

	scene         *scene.Scene
	art           *Art
	plan          string // the level's text
	start         mgl32.Vec2
	score, banner scene.Text
}

// New returns a world that is built when its game starts.
func New() *World { return &World{scene: scene.New()} }

// Game returns the world as something for the engine to run.
func (w *World) Game() engine.Game {
	return engine.Game{
		Scene: w.scene, Start: w.build, Update: w.update, State: w.state,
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
	if err := w.loadBest(t); err != nil {
		return err
	}
	plan, err := assets.ReadFile("assets/level.txt")
	if err != nil {
		return err
	}
	if w.art, err = LoadArt(); err != nil {
		return err
	}
	s := w.scene
	s.Size, s.WholePixels, w.plan = mgl32.Vec2{320, 200}, true, string(plan)
	w.Level = tiles.FromText(s.AddLayer(-1), w.art.Tiles, w.plan, map[rune]tiles.Tile{'#': earth, '=': stone})
	for cell := range tiles.Characters(w.plan) {
		if w.Level.At(cell) == earth && w.Level.At(cell.Sub(image.Pt(0, 1))) == tiles.Empty {
			w.Level.Set(cell, grass)
		}
	}
	for depth, picture := range w.art.Backdrops {
		layer := s.AddLayer(-2)
		layer.Parallax = mgl32.Vec2{0.05 + 0.2*float32(depth), 0}
		for x := float32(0); x < s.Size[0]+w.Level.Size()[0]*layer.Parallax[0]; x += picture.Size()[0] {
			layer.Add(picture).SetOrigin(mgl32.Vec2{}).SetPosition(mgl32.Vec2{x, 0})
		}
	}
	w.score = s.Screen.AddText("", scene.TextStyle{Size: 11, Shadow: true}).At(mgl32.Vec2{8, 6})
	w.banner = s.Screen.AddText("", scene.TextStyle{Size: 16, Align: scene.Center, Shadow: true}).At(mgl32.Vec2{160, 50})
	w.banner.SetColor(scene.RGB(0xffd84a))
	return w.populate()
}

// populate puts everything that moves where the level's text has it.
func (w *World) populate() error {
	for sprite := range w.scene.World.All() {
		sprite.Remove()
	}
	w.Enemies, w.Coins, w.Score, w.Won = nil, nil, 0, false
	for cell, char := range tiles.Characters(w.plan) {
		feet := w.Level.Center(cell).Add(mgl32.Vec2{0, 8})
		switch char {
		case 'H':
			w.Hero, w.start = Hero{Body: w.newBody(&w.art.Idle, feet, mgl32.Vec2{9, 14})}, feet
			w.Hero.SetZ(1)
		case 'S':
			w.Enemies = append(w.Enemies, w.newSlime(feet))
		case 'o':
			coin := w.newBody(&w.art.Coin, feet, mgl32.Vec2{12, 14})
			w.Coins = append(w.Coins, &coin)
		case 'F':
			w.Flag = w.newBody(&w.art.Flag, feet, mgl32.Vec2{12, 32})
		}
	}
	if !w.Hero.Alive() || !w.Flag.Alive() {
		return errors.New("assets/level.txt needs an H for the hero and an F for the flag")
	}
	w.addScore(0)
	w.banner.SetText("")
	w.respawn()
	return nil
}

func (w *World) update(t *engine.Tick) error {
	if t.Input.Pressed(restart...) {
		return w.populate()
	}
	w.Hero.update(w, t)
	w.Coins = slices.DeleteFunc(w.Coins, w.collect)
	for _, enemy := range w.Enemies {
		enemy.move(enemy, w, t.Dt)
	}
	w.Enemies = slices.DeleteFunc(w.Enemies, w.fight)
	if w.Hero.Position()[1] > w.Level.Size()[1]+64 {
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
		w.addScore(10)
	}
	return !coin.Alive()
}

// fight reports whether the enemy is gone.
func (w *World) fight(enemy *Enemy) bool {
	switch {
	case !w.Hero.touches(&enemy.Body):
	case w.Hero.Velocity[1] > 0:
		enemy.Remove()
		w.Hero.Velocity[1] = -jumpSpeed * 0.7
		w.addScore(50)
	default:
		w.respawn()
	}
	return !enemy.Alive()
}

func (w *World) addScore(points int) {
	w.Score += points
	w.score.SetText(fmt.Sprintf("Score %d", w.Score))
}

func (w *World) respawn() {
	w.Hero.Teleport(w.start)
	w.Hero.Velocity = mgl32.Vec2{}
	w.follow()
	w.scene.Cut()
}

// follow keeps the hero in the middle of the view, and the view within the level.
func (w *World) follow() {
	wanted, most := w.Hero.Position().Sub(w.scene.Size.Mul(0.5)), w.Level.Size().Sub(w.scene.Size)
	w.scene.Camera2D.Scroll = mgl32.Vec2{mgl32.Clamp(wanted[0], 0, most[0]), most[1]}
}
