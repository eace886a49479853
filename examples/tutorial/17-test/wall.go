package main

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

const (
	columns = 10
	wallTop = 44
	mortar  = 4 // the space between bricks
)

var (
	brickSize = mgl32.Vec2{42, 14}
	rowColors = []uint32{0xf0506c, 0xff8033, 0xffd04c, 0x5cc878}
)

// A wall is the bricks that are left.
type wall struct {
	bricks []scene.Sprite
}

func newWall(layer *scene.Layer) *wall {
	pitch := brickSize.Add(mgl32.Vec2{mortar, mortar})
	left := (width - columns*pitch.X() + mortar) / 2

	w := &wall{}
	for row, color := range rowColors {
		for column := range columns {
			at := mgl32.Vec2{left + float32(column)*pitch.X(), wallTop + float32(row)*pitch.Y()}
			w.bricks = append(w.bricks, layer.AddRect(at, brickSize, scene.RGB(color)))
		}
	}
	return w
}

// hit removes a brick that the sprite overlaps, and reports whether there was one.
func (w *wall) hit(sprite scene.Sprite) bool {
	i := slices.IndexFunc(w.bricks, sprite.Overlaps)
	if i < 0 {
		return false
	}
	w.bricks[i].Remove()
	w.bricks = slices.Delete(w.bricks, i, i+1)
	return true
}
