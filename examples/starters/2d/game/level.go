package game

import (
	"errors"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene/tiles"
)

// The tiles, in the order of tiles.png.
const (
	grass tiles.Tile = iota + 1
	earth
	stone
)

// The layers behind the sprites, which are at 0.
const (
	backdropLayer = -2
	tileLayer     = -1
)

// The sizes of the hit boxes.
var (
	heroBox  = mgl32.Vec2{9, 14}
	slimeBox = mgl32.Vec2{12, 9}
	coinBox  = mgl32.Vec2{12, 14}
	flagBox  = mgl32.Vec2{12, 32}
)

// addTiles lays what stands still. Earth that is open to the sky grows grass.
func (w *World) addTiles() {
	legend := map[rune]tiles.Tile{'#': earth, '=': stone}
	w.Level = tiles.FromText(w.scene.AddLayer(tileLayer), w.art.Tiles, w.levelText, legend)

	for cell := range tiles.Characters(w.levelText) {
		above := cell.Sub(image.Pt(0, 1))
		if w.Level.At(cell) == earth && w.Level.At(above) == tiles.Empty {
			w.Level.Set(cell, grass)
		}
	}
}

// addBackdrops repeats each backdrop for as far as it can scroll. The nearer it is, the faster it does.
func (w *World) addBackdrops() {
	for nearness, backdrop := range w.art.Backdrops {
		layer := w.scene.AddLayer(backdropLayer)
		layer.Parallax = mgl32.Vec2{0.05 + 0.2*float32(nearness), 0}

		width := w.scene.Size[0] + w.Level.Size()[0]*layer.Parallax[0]
		for x := float32(0); x < width; x += backdrop.Size()[0] {
			sprite := layer.Add(backdrop)
			sprite.SetOrigin(mgl32.Vec2{})
			sprite.SetPosition(mgl32.Vec2{x, 0})
		}
	}
}

// populate puts everything that moves where the level's text has it, in place of what was there.
func (w *World) populate() error {
	for sprite := range w.scene.World.All() {
		sprite.Remove()
	}
	w.Enemies = nil
	w.Coins = nil

	for cell, char := range tiles.Characters(w.levelText) {
		feet := w.Level.Center(cell).Add(mgl32.Vec2{0, tileSize / 2})
		switch char {
		case 'H':
			w.start = feet
			w.Hero = Hero{Body: w.newBody(&w.art.Idle, feet, heroBox)}
			w.Hero.SetZ(1) // in front of the others
		case 'S':
			w.Enemies = append(w.Enemies, w.newSlime(feet))
		case 'o':
			coin := w.newBody(&w.art.Coin, feet, coinBox)
			w.Coins = append(w.Coins, &coin)
		case 'F':
			w.Flag = w.newBody(&w.art.Flag, feet, flagBox)
		}
	}

	if !w.Hero.Alive() || !w.Flag.Alive() {
		return errors.New("assets/level.txt needs an H for the hero and an F for the flag")
	}
	return nil
}
