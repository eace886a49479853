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

func level(text string) *tiles.Map {
	return tiles.FromText(scene.New().World, []*scene.Image{scene.NewImage(image.NewGray(image.Rect(0, 0, 10, 10)))}, text, map[rune]tiles.Tile{'#': 1})
}

func TestTextIsReadAsPeopleSaveIt(t *testing.T) {
	for _, text := range []string{"#é\n.#", "\uFEFF#é\r\n.#\r\n\r\n", "\n#\n #\n"} {
		if m := level(text); m.Size() != (mgl32.Vec2{20, 20}) || m.At(image.Pt(0, 0)) != 1 || m.At(image.Pt(1, 1)) != 1 || m.At(image.Pt(1, 0)) != tiles.Empty {
			t.Errorf("%q has the size %v, or other tiles", text, m.Size())
		}
	}
}

func TestABoxStopsAtAWallAndSlidesAlongIt(t *testing.T) {
	moved, blocked := level("...#\n...#\n...#\n####").Sweep(mgl32.Vec2{1, 22}, mgl32.Vec2{9, 30}, mgl32.Vec2{1e6, 5})
	if moved != (mgl32.Vec2{21, 0}) || blocked != [2]bool{true, true} {
		t.Error(moved, blocked)
	}
}

func TestABoxNeverEntersATileOrLeavesItsRoom(t *testing.T) {
	m := level("######\n#....#\n#.#..#\n#...##\n#....#\n######")
	rapid.Check(t, func(t *rapid.T) {
		low, size := mgl32.Vec2{10, 10}, mgl32.Vec2{rapid.Float32Range(1, 10).Draw(t, "width"), rapid.Float32Range(1, 10).Draw(t, "height")}
		for range 30 {
			reach := rapid.SampledFrom([]float32{3, 40, 1e7}).Draw(t, "reach")
			moved, _ := m.Sweep(low, low.Add(size), mgl32.Vec2{rapid.Float32Range(-reach, reach).Draw(t, "x"), rapid.Float32Range(-reach, reach).Draw(t, "y")})
			low = low.Add(moved)
			for _, corner := range []mgl32.Vec2{{0.01, 0.01}, {size[0] - 0.01, 0.01}, {0.01, size[1] - 0.01}, {size[0] - 0.01, size[1] - 0.01}} {
				if cell := m.Cell(low.Add(corner)); m.At(cell) != tiles.Empty || !cell.In(image.Rect(1, 1, 5, 5)) {
					t.Fatalf("the box at %v is in %v", low, cell)
				}
			}
		}
	})
}
