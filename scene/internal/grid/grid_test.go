package grid_test

import (
	"image"
	"maps"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/takt-engine/takt/rigs/seeded"
	"github.com/takt-engine/takt/scene/internal/grid"
)

func TestAGridHoldsWhatAMapWould(t *testing.T) {
	lines := rapid.SampledFrom([]int{-grid.Farthest, -17, -16, -1, 0, 1, 15, 16, grid.Farthest - 1})
	values := rapid.SampledFrom([]uint32{0, 1, 65535, 65536, 1<<32 - 1})
	rapid.Check(t, func(t *rapid.T) {
		var g grid.Grid
		want := map[image.Point]uint32{}
		for range 60 {
			cell := image.Pt(lines.Draw(t, "x"), lines.Draw(t, "y"))
			want[cell] = values.Draw(t, "value")
			g.Set(cell, want[cell])
		}
		reader := grid.Reader{Grid: &g}
		for cell, value := range want {
			if g.At(cell) != value || reader.At(cell) != value {
				t.Fatalf("%v has %d, and is read as %d; want %d", cell, g.At(cell), reader.At(cell), value)
			}
		}
		maps.DeleteFunc(want, func(_ image.Point, value uint32) bool { return value == 0 })
		if got := maps.Collect(g.All()); !maps.Equal(got, want) {
			t.Fatalf("it yields %v, want %v", got, want)
		}
	})
}
