package scene

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// This file is about the screen: the part of the window that a scene fills, in the units of its Screen layer.

// Resize tells the scene, and those that its views see, the window's logical size and pixel density.
// The engine calls it.
func (s *Scene) Resize(window mgl32.Vec2, density float32) {
	hasArea := window[0] > 0 && window[1] > 0 && density > 0
	if !hasArea {
		return
	}
	for v := range s.allViews {
		v.seen.window = window
		v.seen.density = density
		v.seen.resized = true
	}
}

// ScreenSize returns the size of the Screen layer, which a game is also given as Tick.View.
func (s *Scene) ScreenSize() mgl32.Vec2 {
	if s.Size[0] > 0 && s.Size[1] > 0 {
		return s.Size
	}
	return s.window
}

// screenPixels returns the window's pixels that show the screen, and how many make one of its units.
func (s *Scene) screenPixels() (area image.Rectangle, scale float32) {
	const rounding = 1e-4
	pixels := s.window.Mul(s.density)
	screen := s.ScreenSize()
	scale = s.density
	if screen != s.window || s.WholePixels {
		scale = min(pixels[0]/screen[0], pixels[1]/screen[1])
	}
	if s.WholePixels && scale > 1 && screen == s.Size {
		scale = floor(scale + rounding)
	}
	size := tables.Point(screen.Mul(scale))
	corner := tables.Point(pixels).Sub(size).Div(2)
	return image.Rectangle{Min: corner, Max: corner.Add(size)}, scale
}

// FromWindow turns a point of the window, such as Input.Cursor, into one of the Screen layer.
func (s *Scene) FromWindow(point mgl32.Vec2) mgl32.Vec2 {
	area, scale := s.screenPixels()
	return point.Mul(s.density).Sub(tables.Vector(area.Min)).Mul(1 / scale)
}
