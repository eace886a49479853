package game

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiled"
)

// levelFile is made with Tiled, from mapeditor.org. Under -dev, each save shows in the running game.
const levelFile = "assets/level.tmx"

// The sizes of the hit boxes.
var (
	heroBox  = mgl32.Vec2{9, 14}
	slimeBox = mgl32.Vec2{12, 9}
	coinBox  = mgl32.Vec2{12, 14}
	flagBox  = mgl32.Vec2{12, 32}
)

// addLevel adds the map's layers: the backdrops, the scenery, the ground and the water.
func (w *World) addLevel() error {
	file, err := tiled.Load(assets, levelFile)
	if err != nil {
		return err
	}
	options := tiled.Options{Filter: scene.Nearest, Solid: []string{"Ground"}, Front: "Water"}
	w.Level, err = file.AddTo(w.scene, options)
	if err != nil {
		return err
	}
	w.Level.OnReload = w.showEdit
	return nil
}

// levelSize is in pixels.
func (w *World) levelSize() mgl32.Vec2 {
	_, bottomRight := w.Level.Map.Bounds()
	return bottomRight
}

// populate puts everything that moves where the map's objects are, in place of what was there.
func (w *World) populate() error {
	level := w.Level.Map
	if len(level.Objects("hero")) != 1 || len(level.Objects("flag")) != 1 {
		return fmt.Errorf("%s needs one hero and one flag", levelFile)
	}
	for sprite := range w.scene.World.All() {
		sprite.Remove()
	}

	w.start = w.takePlaces("hero")[0]
	w.Hero = Hero{Body: w.newBody(&w.art.Idle, w.start, heroBox)}
	w.Hero.SetZ(1) // in front of the others
	w.Flag = w.newBody(&w.art.Flag, w.takePlaces("flag")[0], flagBox)

	w.Coins = nil
	for _, feet := range w.takePlaces("coin") {
		coin := w.newBody(&w.art.Coin, feet, coinBox)
		w.Coins = append(w.Coins, &coin)
	}
	w.Enemies = nil
	for _, feet := range w.takePlaces("slime") {
		w.Enemies = append(w.Enemies, w.newSlime(feet))
	}
	return nil
}

// takePlaces returns where the objects of a class stand, and removes the pictures that mark them.
func (w *World) takePlaces(class string) (feet []mgl32.Vec2) {
	for _, object := range w.Level.Map.Objects(class) {
		_, bottomRight := object.Bounds()
		feet = append(feet, mgl32.Vec2{object.Center()[0], bottomRight[1]})
		w.Level.Sprite(object).Remove()
	}
	return feet
}

// showEdit starts again with the map as it was saved. The hero stays to see it, unless the edit has moved it.
func (w *World) showEdit() {
	oldStart := w.start
	at := w.Hero.Position()
	if err := w.restart(); err != nil {
		w.banner.SetText(err.Error())
	} else if w.start == oldStart {
		w.Hero.Teleport(at)
		w.follow()
	}
}
