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

	// Each of these is empty until a sprite needs it.
	Scales   column.Moving[mgl32.Vec2] // without what stretches a sprite to its size
	Data     column.Column[mgl32.Vec4]
	Carriers column.Column[Carrier]

	Images  []ImageUse // by number, with gaps
	Blends  bool       // a sprite has had a blend other than the normal one
	Erasers int        // how many erase
	Zoom    float32    // the fewest pixels that any view has for one of the layer's units
}

// An ImageUse is an image as a layer's sprites show it.
type ImageUse struct {
	*Image             // nil where a number is free
	Users      int32   // how many show it now
	LeastScale float32 // that any of them has had, along either axis
}

// NoteScale takes in that of one sprite, within a parent of another.
func (u *ImageUse) NoteScale(scale mgl32.Vec2, outer float32) {
	across := mgl32.Abs(scale[0]) * outer
	if across < u.LeastScale {
		u.LeastScale = across
	}
	down := mgl32.Abs(scale[1]) * outer
	if down < u.LeastScale {
		u.LeastScale = down
	}
}

// A Shape is the part of a sprite's pose other than its position.
type Shape struct {
	Scale       mgl32.Vec2 // of its image: its own scale, times what stretches it to its size
	Rotation, Z float32
}

// A Carrier is where the parent of a sprite is drawn. It is zero for one that has none.
type Carrier struct {
	Across, Down, Position mgl32.Vec2 // the columns of its matrix
	Exists, Hidden         float32    // 1 or 0
}

// An Appearance is what is not blended of a sprite.
type Appearance struct {
	Bits   uint32 // the number of its image, and the flags
	Tint   color.NRGBA
	Origin mgl32.Vec2
}

// The flags of an appearance, which lie above the number of its image.
const (
	Upright    = 1 << 26
	BlendShift = 27
	BlendBits  = 3 << BlendShift
	Hidden     = 1 << 29
	FlipX      = 1 << 30
	FlipY      = 1 << 31
	AllFlags   = Upright | BlendBits | Hidden | FlipX | FlipY
)

// Image returns the number of the sprite's image.
func (a *Appearance) Image() uint32 { return a.Bits &^ AllFlags }

// Has reports whether a flag is set.
func (a *Appearance) Has(flag uint32) bool { return a.Bits&flag != 0 }
