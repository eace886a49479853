// Package island is the 2D scenery of the examples of views: a tile map in the sea, and a hero.
package island

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
)

// The size of the map, in cells.
const (
	columns = 48
	rows    = 30
)

const (
	grass tiles.Tile = iota + 1
	flowers
	sand
	tree
)

// Where things lie, from 0 in the middle of the map to 1 at its edge.
const (
	lakeShore = 0.22
	road      = 0.52
	roadWidth = 0.1
	seaShore  = 0.86
	beach     = 0.09
)

const walkingSpeed = 36 // pixels a second

// An Island is a scene whose camera follows the hero.
type Island struct {
	Scene *scene.Scene
	Sea   *scene.Layer // the backdrop
	Tiles *tiles.Map
	Hero  scene.Sprite
	Fires []scene.Sprite

	walk    *scene.Animation
	steered bool
}

// New returns the island, on a screen of 480 by 300.
func New() *Island {
	s := scene.New()
	s.Size = mgl32.Vec2{480, 300}
	s.Background = palette['w']
	s.World.SortByY = true

	i := &Island{Scene: s, Sea: s.AddLayer(-2), Tiles: newTiles(s.AddLayer(-1))}
	i.addWaves()
	i.addFires()
	i.walk = &scene.Animation{Frames: []*scene.Image{paint(standArt), paint(strideArt)}, Rate: 6}
	i.Hero = s.World.Add(i.walk.Frames[0]).SetPosition(i.pointAt(0, road))
	s.Camera2D = scene.Camera2D{Follow: i.Hero, Zoom: 3}
	return i
}

// AddFlag adds a flag that stands on a point.
func (i *Island) AddFlag(point mgl32.Vec2) scene.Sprite {
	return i.Scene.World.Add(paint(flagArt)).SetOrigin(mgl32.Vec2{0, 1}).SetPosition(point)
}

// Walk moves the hero by the arrows or WASD. Until one is pressed, he strolls along the road.
func (i *Island) Walk(t *engine.Tick) {
	way := t.Input.Direction()
	i.steered = i.steered || way.Len() > 0
	if !i.steered {
		const (
			turnRate    = 0.3 // radians a second
			slowsWithin = 4   // pixels of the goal
		)
		goal := i.pointAt(turnRate*t.Time, road)
		way = goal.Sub(i.Hero.Position())
		way = way.Mul(1 / max(way.Len(), slowsWithin))
	}
	if way.Len() == 0 {
		i.Hero.SetImage(i.walk.Frames[0])
		return
	}
	low, high := i.Hero.Bounds()
	moved, _ := i.Tiles.Sweep(low, high, way.Mul(walkingSpeed*t.Dt))
	i.Hero.Move(moved).SetFlip(way.X() < 0, false).Play(i.walk)
}

// pointAt returns the point at an angle round the middle, and a share of the way to the edge.
func (i *Island) pointAt(angle, share float64) mgl32.Vec2 {
	half := i.Tiles.Size().Mul(0.5)
	sin, cos := math.Sincos(angle)
	return mgl32.Vec2{half.X() * float32(1+share*cos), half.Y() * float32(1+share*sin)}
}

func (i *Island) addWaves() {
	const (
		waves  = 500
		margin = 100 // beyond the map
	)
	i.Sea.Parallax = mgl32.Vec2{0.8, 0.8}
	wave := paint(waveArt)
	size := i.Tiles.Size().Add(mgl32.Vec2{2 * margin, 2 * margin})
	random := rand.New(rand.NewPCG(3, 4))
	for range waves {
		x := size.X()*random.Float32() - margin
		y := size.Y()*random.Float32() - margin
		i.Sea.Add(wave).SetPosition(mgl32.Vec2{x, y})
	}
}

func (i *Island) addFires() {
	const fires = 8
	fire := paint(fireArt)
	for n := range fires {
		cell := i.Tiles.Cell(i.pointAt(2*math.Pi*float64(n)/fires, road+1.5*roadWidth))
		i.Tiles.Set(cell, sand)
		i.Fires = append(i.Fires, i.Scene.World.Add(fire).SetPosition(i.Tiles.Center(cell)))
	}
}

func newTiles(layer *scene.Layer) *tiles.Map {
	images := []*scene.Image{paint(grassArt), paint(flowerArt), paint(sandArt), paint(treeArt)}
	m := tiles.New(layer, images, columns, rows)
	m.Solid = func(tile tiles.Tile) bool { return tile == tree || tile == tiles.Empty }
	random := rand.New(rand.NewPCG(1, 2))
	for row := range rows {
		for column := range columns {
			x := 2*(float64(column)+0.5)/columns - 1
			y := 2*(float64(row)+0.5)/rows - 1
			m.Set(image.Pt(column, row), tileAt(x, y, random.Float64()))
		}
	}
	return m
}

// tileAt chooses the tile at a point from -1 to 1, given a random number.
func tileAt(x, y, luck float64) tiles.Tile {
	radius := math.Hypot(x, y)
	ragged := radius + 0.05*math.Sin(5*math.Atan2(y, x))
	fromRoad := math.Abs(radius - road)
	switch {
	case ragged < lakeShore || ragged > seaShore+beach:
		return tiles.Empty
	case ragged > seaShore || fromRoad < roadWidth/2:
		return sand
	case luck < 0.3 && fromRoad > roadWidth*1.2:
		return tree
	case luck > 0.88:
		return flowers
	}
	return grass
}
