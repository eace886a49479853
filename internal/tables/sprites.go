package tables

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/column"
)

// RemovedPerWord is how many sprites share a value of [Sprites.Removed].
const RemovedPerWord = 32

// Sprites is a layer's sprites, by slot, as sprite.vert reads them.
type Sprites struct {
	ID          ID
	Positions   column.Moving[mgl32.Vec2]
	Shapes      column.Moving[Shape]
	Appearances column.Column[Appearance]
	Order       column.Column[uint32] // the slots to draw
	Removed     column.Column[uint32] // a bit for each slot that is still in Order, but not to be drawn
	Images      []*Image              // by number, with gaps
}

// A Shape is the part of a sprite's pose other than its position.
type Shape struct {
	Scale       mgl32.Vec2
	Rotation, Z float32
}

// An Appearance is what is not blended of a sprite.
type Appearance struct {
	Bits   uint32 // the number of its image, and the flags
	Tint   color.NRGBA
	Origin mgl32.Vec2
}

// The flags of an appearance, which lie above the number of its image.
const (
	Hidden   = 1 << 29
	FlipX    = 1 << 30
	FlipY    = 1 << 31
	AllFlags = Hidden | FlipX | FlipY
)

// Image returns the number of the sprite's image.
func (a *Appearance) Image() uint32 { return a.Bits &^ AllFlags }

// Has reports whether a flag is set.
func (a *Appearance) Has(flag uint32) bool { return a.Bits&flag != 0 }
