package scene

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Camera2D shows the layers other than Screen. At rest, world pixels are those of the view.
type Camera2D struct {
	Scroll   mgl32.Vec2 // how far it has moved through the world
	Zoom     float32    // about the middle of the view; zero counts as 1
	Rotation float32    // clockwise

	// Follow, while it is alive, sets Scroll for each frame: the sprite as it is drawn, moved by
	// Offset, is in the middle of the view.
	Follow Sprite
	Offset mgl32.Vec2
}

// Resize tells the scene the window's logical size and pixel density. The engine calls it.
func (s *Scene) Resize(window mgl32.Vec2, density float32) {
	if window[0] > 0 && window[1] > 0 && density > 0 { // a window with no area leaves the view as it was
		s.window, s.density = window, density
	}
}

// View returns the size of what is shown, in the pixels of the Screen layer.
func (s *Scene) View() mgl32.Vec2 {
	if s.Size[0] > 0 && s.Size[1] > 0 {
		return s.Size
	}
	return s.window
}

// viewport returns the framebuffer's pixels that show the view, and how many of them make one of its own.
func (s *Scene) viewport() (area image.Rectangle, scale float32) {
	pixels, view := s.window.Mul(s.density), s.View()
	if scale = s.density; view != s.window || s.WholePixels {
		scale = min(pixels[0]/view[0], pixels[1]/view[1])
	}
	if s.WholePixels && scale > 1 && view == s.Size {
		scale = floor(scale + 1e-4)
	}
	size := image.Pt(int(view[0]*scale+0.5), int(view[1]*scale+0.5))
	corner := image.Pt(int(pixels[0]+0.5), int(pixels[1]+0.5)).Sub(size).Div(2)
	return image.Rectangle{corner, corner.Add(size)}, scale
}

// FromWindow turns a point of the window, such as the cursor, into one of the Screen layer.
func (s *Scene) FromWindow(point mgl32.Vec2) mgl32.Vec2 {
	area, scale := s.viewport()
	return point.Mul(s.density).Sub(mgl32.Vec2{float32(area.Min.X), float32(area.Min.Y)}).Mul(1 / scale)
}

// ToWorld turns a point of the Screen layer into the one of the World layer that it shows.
func (s *Scene) ToWorld(point mgl32.Vec2) mgl32.Vec2 {
	return s.Camera2D.matrix(s.View(), mgl32.Vec2{1, 1}).Inv().Mul3x1(point.Vec3(1)).Vec2()
}

// FromWorld is the reverse of [Scene.ToWorld].
func (s *Scene) FromWorld(point mgl32.Vec2) mgl32.Vec2 {
	return s.Camera2D.matrix(s.View(), mgl32.Vec2{1, 1}).Mul3x1(point.Vec3(1)).Vec2()
}

// CenterOn scrolls Camera2D to have a point of the world in the middle of the view.
// To follow a sprite, call it in Game.Update or set [Camera2D.Follow].
func (s *Scene) CenterOn(point mgl32.Vec2) { s.Camera2D.Scroll = point.Sub(s.View().Mul(0.5)) }

// matrix takes a layer's pixels to those of the view.
func (c Camera2D) matrix(view, parallax mgl32.Vec2) mgl32.Mat3 {
	zoom := cmp.Or(c.Zoom, 1)
	return mgl32.Translate2D(view[0]/2, view[1]/2).Mul3(mgl32.HomogRotate2D(-c.Rotation)).Mul3(mgl32.Scale2D(zoom, zoom)).
		Mul3(mgl32.Translate2D(-view[0]/2-c.Scroll[0]*parallax[0], -view[1]/2-c.Scroll[1]*parallax[1]))
}

// rewound returns c less that share of what a tick changed from before to after. Changes made
// since the tick thus show at once and in full.
func (c Camera2D) rewound(before, after Camera2D, share float32) Camera2D {
	if !c.Follow.Alive() {
		c.Scroll = c.Scroll.Sub(after.Scroll.Sub(before.Scroll).Mul(share))
	}
	c.Zoom = cmp.Or(c.Zoom, 1) * pow(cmp.Or(before.Zoom, 1)/cmp.Or(after.Zoom, 1), share)
	c.Rotation -= turn(before.Rotation, after.Rotation) * share
	return c
}

// turn returns the shortest way from one angle to another.
func turn(from, to float32) float32 { return float32(math.Remainder(float64(to-from), 2*math.Pi)) }

func floor(x float32) float32  { return float32(math.Floor(float64(x))) }
func sqrt(x float32) float32   { return float32(math.Sqrt(float64(x))) }
func abs(x float32) float32    { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
func pow(x, y float32) float32 { return float32(math.Pow(float64(x), float64(y))) }

func atan2(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x))) }

func sincos(angle float32) (sin, cos float32) {
	s, c := math.Sincos(float64(angle))
	return float32(s), float32(c)
}
