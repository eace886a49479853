package scene

import "github.com/go-gl/mathgl/mgl32"

// DrawWhole brings all of the text's glyphs up to date, at one pixel to the unit.
func (t Text) DrawWhole() { t.label().draw(1, mgl32.Vec2{}, t.Image().Size()) }
