package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// This file is about how a sprite's pixels are worked out, and mixed with what lies beneath.

// A BlendMode is how a sprite is mixed with what lies beneath it. Its alpha says how strongly.
// Sprites of different blends are still drawn in one call.
type BlendMode uint8

// The blends.
const (
	Normal   BlendMode = iota // it covers
	Additive                  // it brightens, as fire and light do
	Multiply                  // it darkens by its colours, as a shadow does
	Erase                     // it cuts a hole: in the window through its own layer, and on a canvas through all
)

// Blend returns what [Sprite.SetBlend] has set.
func (s Sprite) Blend() BlendMode { return blendOf(s.appearance()) }

func blendOf(a *tables.Appearance) BlendMode {
	return BlendMode(a.Bits & tables.BlendBits >> tables.BlendShift)
}

// SetBlend says how the sprite is mixed with what lies beneath it.
func (s Sprite) SetBlend(blend BlendMode) Sprite {
	if blend > Erase {
		panic("scene: a sprite's blend is Normal, Additive, Multiply or Erase")
	}
	appearance := s.editAppearance(blendAttribute)
	data := &s.layer.data
	if blendOf(appearance) == Erase {
		data.Erasers--
	}
	if blend == Erase {
		data.Erasers++
	}
	data.Blends = data.Blends || blend != Normal
	appearance.Bits = appearance.Bits&^tables.BlendBits | uint32(blend)<<tables.BlendShift
	return s
}

// Data returns what [Sprite.SetData] has set.
func (s Sprite) Data() mgl32.Vec4 {
	slot := s.Index()
	return s.layer.dataAt(slot)
}

func (l *Layer) dataAt(slot int) mgl32.Vec4 {
	if len(l.data.Data.Values) == 0 {
		return mgl32.Vec4{}
	}
	return l.data.Data.Values[slot]
}

// SetData gives the sprite four numbers of its own, which its layer's shader reads as vData. They start at 0.
func (s Sprite) SetData(data mgl32.Vec4) Sprite {
	slot := s.Index()
	s.changing(dataAttribute)
	column := &s.layer.data.Data
	column.Extend(s.layer.pool.Len())
	*column.Edit(slot) = data
	return s
}
