package tiles_test

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	_ "github.com/takt-engine/takt/rigs/seeded"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
)

// level returns a map of walls (#), whose cells are 10 by 10.
func level(text string) *tiles.Map {
	wall := scene.NewImage(image.NewGray(image.Rect(0, 0, 10, 10)))
	legend := map[rune]tiles.Tile{'#': 1}
	return tiles.FromText(scene.New().World, []*scene.Image{wall}, text, legend)
}

func TestTextIsReadAsPeopleSaveIt(t *testing.T) {
	for _, text := range []string{"#é\n.#", "\uFEFF#é\r\n.#\r\n\r\n", "\n#\n #\n"} {
		m := level(text)
		if m.Size() != (mgl32.Vec2{20, 20}) {
			t.Errorf("%q has the size %v", text, m.Size())
		}
		for cell, want := range map[image.Point]tiles.Tile{{0, 0}: 1, {1, 1}: 1, {1, 0}: tiles.Empty} {
			if m.At(cell) != want {
				t.Errorf("%q has the tile %v at %v, want %v", text, m.At(cell), cell, want)
			}
		}
	}
}

func TestABoxStopsAtAWallAndSlidesAlongIt(t *testing.T) {
	m := level("...#\n...#\n...#\n####")
	moved, blocked := m.Sweep(mgl32.Vec2{1, 22}, mgl32.Vec2{9, 30}, mgl32.Vec2{1e6, 5})
	if moved != (mgl32.Vec2{21, 0}) || blocked != [2]bool{true, true} {
		t.Error(moved, blocked)
	}
}

func TestABoxNeverEntersATileOrLeavesItsRoom(t *testing.T) {
	m := level("######\n#....#\n#.#..#\n#...##\n#....#\n######")
	room := image.Rect(1, 1, 5, 5)
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.Float32Range(1, 10).Draw(t, "width")
		height := rapid.Float32Range(1, 10).Draw(t, "height")
		size := mgl32.Vec2{width, height}

		// The box may touch a wall, so its corners are taken from just inside it.
		const inset = 0.01
		right, bottom := width-inset, height-inset
		corners := []mgl32.Vec2{{inset, inset}, {right, inset}, {inset, bottom}, {right, bottom}}

		low := mgl32.Vec2{10, 10}
		for range 30 {
			reach := rapid.SampledFrom([]float32{3, 40, 1e7}).Draw(t, "reach")
			steps := rapid.Float32Range(-reach, reach)
			step := mgl32.Vec2{steps.Draw(t, "x"), steps.Draw(t, "y")}
			moved, _ := m.Sweep(low, low.Add(size), step)
			low = low.Add(moved)

			for _, corner := range corners {
				cell := m.Cell(low.Add(corner))
				if m.At(cell) != tiles.Empty || !cell.In(room) {
					t.Fatalf("the box at %v is in %v", low, cell)
				}
			}
		}
	})
}
