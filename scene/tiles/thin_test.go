package tiles_test

import (
	"image"
	"math"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
)

type vec2 = mgl32.Vec2

func TestAThinBoxOnTheEdgeOfACellIsStopped(t *testing.T) {
	m := level("####\n#..#\n#..#\n####")
	middle := vec2{20, 20}
	for _, size := range []vec2{{0, 0}, {0.001, 0.001}, {0, 4}, {4, 0}} {
		low, high := middle.Sub(size.Mul(0.5)), middle.Add(size.Mul(0.5))
		for _, way := range []vec2{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}} {
			moved, blocked := m.Sweep(low, high, way.Mul(100))
			want := vec2{way[0] * (10 - size[0]/2), way[1] * (10 - size[1]/2)}
			if moved.Sub(want).Len() > 0.01 || blocked != [2]bool{way[0] != 0, way[1] != 0} {
				t.Errorf("a box of %v moved by %v, blocked %v; want %v", size, moved, blocked, want)
			}
		}
	}
}

func TestAPointSlidesAlongAFloorAndStopsAtAWallOfOneTile(t *testing.T) {
	for _, test := range []struct {
		text  string
		start vec2
		want  float32
	}{
		{text: "....#\n#####", start: vec2{5, 10}, want: 35},
		{text: "#####\n....#", start: vec2{5, 10}, want: 35},
		{text: ".....\n#####", start: vec2{5, 10}, want: 100},
		{text: "..#..", start: vec2{5, 0}, want: 15},
	} {
		moved, _ := level(test.text).Sweep(test.start, test.start, vec2{100, 0})
		if moved != (vec2{test.want, 0}) {
			t.Errorf("in %q a point moved by %v, want %v", test.text, moved, test.want)
		}
	}
}

// The walls of this room touch by their corners alone.
func TestAThinBoxNeitherLeavesItsRoomNorSticksInIt(t *testing.T) {
	m := level(".###.\n#...#\n#...#\n#...#\n.###.")
	sides := rapid.SampledFrom([]float32{0, 0, 0.001, 10})
	steps := rapid.SampledFrom([]float32{0, 5, -5, 10, -10, 20, -20, 1e5, -1e5})
	rapid.Check(t, func(t *rapid.T) {
		size := vec2{sides.Draw(t, "width"), sides.Draw(t, "height")}
		start := vec2{20, 20}
		low := start
		for range 30 {
			moved, _ := m.Sweep(low, low.Add(size), vec2{steps.Draw(t, "x"), steps.Draw(t, "y")})
			low = low.Add(moved)
			high := low.Add(size)
			if min(low[0], low[1]) < 9.99 || max(high[0], high[1]) > 40.01 {
				t.Fatalf("the box has got to %v", low)
			}
			if _, blocked := m.Sweep(low, high, start.Sub(low)); blocked != [2]bool{} {
				t.Fatalf("the box is stuck at %v", low)
			}
		}
	})
}

func TestWhatIsNotFiniteDoesNoHarm(t *testing.T) {
	nan, infinity := float32(math.NaN()), float32(math.Inf(1))
	m := level("###\n#.#\n###")
	low, high := vec2{12, 12}, vec2{14, 14}
	for step, want := range map[vec2]vec2{{nan, 9}: {0, 6}, {infinity, -infinity}: {6, -2}, {nan, nan}: {}} {
		if moved, _ := m.Sweep(low, high, step); moved != want {
			t.Errorf("a step of %v moved a box by %v, want %v", step, moved, want)
		}
	}
	for _, odd := range []float32{nan, infinity, -infinity} {
		point := vec2{odd, 12}
		if moved, _ := m.Sweep(point, high, vec2{5, 5}); moved != (vec2{}) {
			t.Errorf("a box at %v moved by %v", point, moved)
		}
		if cell := m.Cell(point); m.At(cell) != tiles.Empty {
			t.Errorf("%v is in the cell %v", point, cell)
		}
	}
	for box := range m.Solids(vec2{nan, nan}, high) {
		t.Errorf("%v is in no area", box)
	}
}

func TestAnySightIsFilled(t *testing.T) {
	nan, infinity := float32(math.NaN()), float32(math.Inf(1))
	numbers := rapid.SampledFrom([]float32{nan, infinity, -infinity, 0, -1, 1e-30, 25, -1e30, 1e30})
	dot := scene.NewImage(image.NewGray(image.Rect(0, 0, 10, 10)))
	rapid.Check(t, func(t *rapid.T) {
		s := scene.New()
		tiles.FromText(s.World, []*scene.Image{dot}, "###\n###", map[rune]tiles.Tile{'#': 1})
		number := func() float32 { return numbers.Draw(t, "number") }
		sight := scene.Sight{Low: vec2{number(), number()}, High: vec2{number(), number()}, Pixel: number()}
		s.World.Filler.NewPatch(s.Screen).Fill(sight)

		for _, zoom := range []float32{0.05, -0.05, number(), 1} {
			s.BeginTick()
			s.Camera2D.Zoom = zoom
			s.EndTick(0.01)
			private.Of(s).Resolve(0.5)
		}
		private.Of(s).Resolve(1)
		if s.Screen.Len() > 6 || s.World.Len() != 6 {
			t.Fatalf("six tiles took %d and %d sprites", s.Screen.Len(), s.World.Len())
		}
	})
}

func TestBlankLinesAtTheEndAreNoRows(t *testing.T) {
	for _, text := range []string{"  \n# #\n   ", "  \n# #\n      \n\t\n", "  \r\n# #\r\n \r\n", "  \r# #\r \r"} {
		var last image.Point
		for cell := range tiles.Characters(text) {
			last = cell
		}
		if size := level(text).Size(); size != (vec2{30, 20}) || last != image.Pt(2, 1) {
			t.Errorf("%q has the size %v, and ends at %v", text, size, last)
		}
	}

	water := []*scene.Image{scene.NewImage(image.NewGray(image.Rect(0, 0, 1, 1)))}
	lake := tiles.FromText(scene.New().World, water, "..\n  \n", map[rune]tiles.Tile{' ': 1})
	if lake.At(image.Pt(1, 1)) != 1 {
		t.Error("a row of spaces was dropped, though a space is a tile")
	}
}

func TestALargeMapTakesTwoBytesACell(t *testing.T) {
	const side = 1024
	dot := scene.NewImage(image.NewGray(image.Rect(0, 0, 1, 1)))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	m := tiles.New(scene.New().World, []*scene.Image{dot}, side, side)
	for i := range side * side {
		cell := image.Pt(i%side, i/side)
		m.Set(cell, 1)
		m.SetFlip(cell, tiles.Flip(i%8))
	}
	runtime.ReadMemStats(&after)
	if bytes := float64(after.TotalAlloc-before.TotalAlloc) / side / side; bytes > 2.6 {
		t.Errorf("a cell takes %.2f bytes", bytes)
	}
}
