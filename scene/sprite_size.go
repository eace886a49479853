package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// This file is about how large a sprite is. Its image is stretched to its size, and then scaled.
// The two are kept apart only in a layer that has stretched one.

var unscaled = mgl32.Vec2{1, 1}

// Scale returns what [Sprite.SetScale] has set.
func (s Sprite) Scale() mgl32.Vec2 {
	slot := s.Index()
	return s.layer.scaleAt(slot)
}

func (l *Layer) scaleAt(slot int) mgl32.Vec2 {
	if l.stretches == nil {
		return l.data.Shapes.Now.Values[slot].Scale
	}
	return l.data.Scales.Now.Values[slot]
}

func (l *Layer) stretchAt(slot int) mgl32.Vec2 {
	if l.stretches == nil {
		return unscaled
	}
	return l.stretches[slot]
}

// SetScale makes the sprite, and what it carries, so many times as large about its origin. It starts at {1, 1}.
func (s Sprite) SetScale(scale mgl32.Vec2) Sprite {
	slot := s.Index()
	l := s.layer
	s.changing(scaleAttribute)
	if l.stretches != nil {
		now := l.data.Scales.Now.Edit(slot)
		if !l.scene.clock.ticking {
			jump(l.data.Scales.Before.Edit(slot)[:], now[:], scale[:])
		}
		*now = scale
	}
	l.scaleImage(slot, times(scale, l.stretchAt(slot)))
	return s
}

// Size returns how large the sprite is with its scale.
func (s Sprite) Size() mgl32.Vec2 {
	scale := s.shape().Scale
	return times(s.Image().Size(), mgl32.Vec2{abs(scale[0]), abs(scale[1])})
}

// SetSize stretches the sprite's image to have that size at a scale of 1. What the sprite carries is not
// stretched, nor are the borders of an [Image.NineSlice]. Any later image is stretched by as much.
func (s Sprite) SetSize(size mgl32.Vec2) Sprite {
	slot := s.Index()
	l := s.layer
	stretch := unscaled
	for axis, side := range s.Image().Size() {
		if side != 0 {
			stretch[axis] = size[axis] / side
		}
	}
	s.changing(sizeAttribute)
	l.keepScalesApart()
	l.stretches[slot] = stretch
	l.scaleImage(slot, times(l.scaleAt(slot), stretch))
	return s
}

// keepScalesApart starts the columns for that.
func (l *Layer) keepScalesApart() {
	if l.stretches != nil {
		return
	}
	shapes := &l.data.Shapes
	for slot := range l.pool.Len() {
		l.stretches = append(l.stretches, unscaled)
		l.data.Scales.Now.Append(shapes.Now.Values[slot].Scale)
		l.data.Scales.Before.Append(shapes.Before.Values[slot].Scale)
	}
}

func (l *Layer) scaleImage(slot int, scale mgl32.Vec2) {
	shapes := &l.data.Shapes
	now := shapes.Now.Edit(slot)
	if !l.scene.clock.ticking {
		jump(shapes.Before.Edit(slot).Scale[:], now.Scale[:], scale[:])
	}
	now.Scale = scale
	l.noteScale(slot, 1)
}

// noteScale tells the renderer how small a sprite's image is drawn, within a parent of that scale.
func (l *Layer) noteScale(slot int, outer float32) {
	scale := &l.data.Shapes.Now.Values[slot].Scale
	use := &l.data.Images[l.data.Appearances.Values[slot].Image()]
	if l.stretches != nil && use.Form == tables.NineSlice { // only its borders have detail
		scale = &l.data.Scales.Now.Values[slot]
	}
	across := abs(scale[0]) * outer
	if across < use.LeastScale {
		use.LeastScale = across
	}
	down := abs(scale[1]) * outer
	if down < use.LeastScale {
		use.LeastScale = down
	}
}

// Line returns the ends and the width of a sprite that [Sprite.SetLine] has placed.
func (s Sprite) Line() (from, to mgl32.Vec2, width float32) {
	size := times(s.Image().Size(), s.shape().Scale)
	sin, cos := sincos(s.Rotation())
	from = s.Position()
	return from, from.Add(mgl32.Vec2{cos, sin}.Mul(size[0])), size[1]
}

// SetLine stretches the sprite from one point to another, at that width. Its scale is then 1.
func (s Sprite) SetLine(from, to mgl32.Vec2, width float32) Sprite {
	way := to.Sub(from)
	s.SetOrigin(mgl32.Vec2{0, 0.5})
	s.SetPosition(from)
	s.SetRotation(atan2(way[1], way[0]))
	return s.SetScale(unscaled).SetSize(mgl32.Vec2{way.Len(), width})
}
