package scene

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// The images behind shapes: one white pixel, in two forms.
var (
	square = newShapeImage(tables.Box)
	disc   = newShapeImage(tables.Disc)
)

func newShapeImage(form tables.Form) *Image {
	picture := NewImage(&image.Gray{Pix: []uint8{255}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)})
	picture.data().Form = form
	return picture
}

// AddRect adds a rectangle with its top left corner at position. [Sprite.SetSize] changes its size.
// Its edges are smooth when it is turned, or thinner than a pixel, and are otherwise on whole pixels.
func (l *Layer) AddRect(position, size mgl32.Vec2, color Color) Sprite {
	return l.Add(square).SetOrigin(mgl32.Vec2{}).SetPosition(position).SetSize(size).SetColor(color)
}

// AddCircle adds a disc that is smooth at any size. [Sprite.SetSize] changes its width and height.
func (l *Layer) AddCircle(center mgl32.Vec2, radius float32, color Color) Sprite {
	return l.Add(disc).SetPosition(center).SetSize(mgl32.Vec2{2 * radius, 2 * radius}).SetColor(color)
}

// AddLine adds a line. Move it with [Sprite.SetLine].
func (l *Layer) AddLine(from, to mgl32.Vec2, width float32, color Color) Sprite {
	return l.Add(square).SetLine(from, to, width).SetColor(color)
}
