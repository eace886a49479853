package tiles_test

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
)

const (
	grass tiles.Tile = 1
	brick tiles.Tile = 2
)

// garden returns a map of grass (") and bricks (#), whose cells are 16 wide and 8 high.
func garden(text string) *tiles.Map {
	sheet := scene.NewImage(image.NewGray(image.Rect(0, 0, 32, 8)))
	legend := map[rune]tiles.Tile{'"': grass, '#': brick}
	return tiles.FromText(scene.New().World, sheet.Sheet(16, 8), text, legend)
}

func TestCellsNeedNotBeSquare(t *testing.T) {
	m := garden("..#\n...\n...\n###")
	if m.Size() != (mgl32.Vec2{3 * 16, 4 * 8}) {
		t.Errorf("the map's size is %v", m.Size())
	}

	cell := image.Pt(1, 2)
	center := mgl32.Vec2{24, 20}
	if m.Center(cell) != center {
		t.Errorf("the middle of %v is %v, want %v", cell, m.Center(cell), center)
	}
	if m.Cell(center) != cell {
		t.Errorf("%v is in the cell %v, want %v", center, m.Cell(center), cell)
	}

	// The wall begins at x = 32, and the floor at y = 24.
	low, high := mgl32.Vec2{0, 0}, mgl32.Vec2{4, 4}
	walked, _ := m.Sweep(low, high, mgl32.Vec2{100, 0})
	if walked != (mgl32.Vec2{28, 0}) {
		t.Errorf("a box walked by %v, want 28 to the right", walked)
	}
	fell, _ := m.Sweep(low, high, mgl32.Vec2{0, 100})
	if fell != (mgl32.Vec2{0, 20}) {
		t.Errorf("a box fell by %v, want 20 down", fell)
	}
}

func TestSolidSaysWhichTilesStopABox(t *testing.T) {
	tests := []struct {
		name    string
		solid   func(tiles.Tile) bool
		moved   float32
		blocked bool
	}{
		{name: "any tile unless it is set", moved: 12, blocked: true},
		{name: "only bricks", solid: func(tile tiles.Tile) bool { return tile == brick }, moved: 44, blocked: true},
		{name: "only gaps", solid: func(tile tiles.Tile) bool { return tile == tiles.Empty }, moved: 28, blocked: true},
		{name: "nothing", solid: func(tiles.Tile) bool { return false }, moved: 64},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			// The grass begins at x = 16, the gap at 32 and the brick at 48.
			m := garden(`.".#`)
			m.Solid = test.solid
			moved, blocked := m.Sweep(mgl32.Vec2{0, 0}, mgl32.Vec2{4, 4}, mgl32.Vec2{64, 0})
			if moved[0] != test.moved || blocked[0] != test.blocked {
				t.Errorf("moved %v and blocked %t, want %v and %t", moved[0], blocked[0], test.moved, test.blocked)
			}
		})
	}
}
