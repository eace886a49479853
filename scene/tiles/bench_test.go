package tiles_test

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
)

// plain returns a full map of 1,000 by 1,000 cells of 16 pixels.
func plain(s *scene.Scene) *tiles.Map {
	const side = 1000
	sheet := scene.NewImage(image.NewGray(image.Rect(0, 0, 7*16, 16)))
	m := tiles.New(s.World, sheet.Sheet(16, 16), side, side)
	for i := range side * side {
		m.Set(image.Pt(i%side, i/side), tiles.Tile(1+i%7))
	}
	return m
}

// Each frame shows another column, in a view of 1920 by 1080.
func BenchmarkScroll(b *testing.B) {
	s := scene.New()
	s.Size = mgl32.Vec2{1920, 1080}
	s.Resize(s.Size, 1)
	plain(s)
	for i := 0; b.Loop(); i++ {
		s.Camera2D.Scroll[0] = float32(i % 500 * 16)
		private.Of(s).Resolve(1)
	}
}

func BenchmarkSweep(b *testing.B) {
	m := plain(scene.New())
	m.Solid = func(tile tiles.Tile) bool { return tile == 1 }
	for b.Loop() {
		m.Sweep(mgl32.Vec2{100, 100}, mgl32.Vec2{112, 114}, mgl32.Vec2{2, 5})
	}
}
