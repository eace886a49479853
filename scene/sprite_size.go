package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// This file is about how large a sprite is. Its image is stretched to its size, and then scaled.
// The two are kept apart only in a layer that has stretched one.

var unscaled = mgl32.Vec2{1, 1}

// A spriteSize is what SetSize has set.
type spriteSize struct {
	size  mgl32.Vec2
	isSet bool
}

// Scale returns what [Sprite.SetScale] has set.
func (s Sprite) Scale() mgl32.Vec2 {
	slot := s.Index()
	return s.layer.scaleAt(slot)
}

func (l *Layer) scaleAt(slot int) mgl32.Vec2 {
	if l.sizes == nil {
		return l.data.Shapes.Now.Values[slot].Scale
	}
	return l.data.Scales.Now.Values[slot]
}

func (l *Layer) sizeAt(slot int) spriteSize {
	if l.sizes == nil {
		return spriteSize{}
	}
	return l.sizes[slot]
}

// stretchAt returns what takes a sprite's image to its size.
func (l *Layer) stretchAt(slot int) mgl32.Vec2 {
	own := l.sizeAt(slot)
	if !own.isSet {
		return unscaled
	}
	return ratio(own.size, l.imageAt(slot).Size())
}

// ratio divides axis by axis, and gives 1 where that cannot be done.
func ratio(a, b mgl32.Vec2) mgl32.Vec2 {
	quotient := unscaled
	for axis, divisor := range b {
		if divisor != 0 {
			quotient[axis] = a[axis] / divisor
		}
	}
	return quotient
}

// SetScale makes the sprite, and what it carries, so many times as large about its origin. It starts at {1, 1}.
func (s Sprite) SetScale(scale mgl32.Vec2) Sprite {
	slot := s.Index()
	l := s.layer
	s.changing(scaleAttribute)
	if l.sizes != nil {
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

// SetSize stretches the sprite's image, and any that it is given later, to have that size at a scale of 1.
// What the sprite carries is not stretched, nor are the borders of an [Image.NineSlice].
func (s Sprite) SetSize(size mgl32.Vec2) Sprite {
	slot := s.Index()
	l := s.layer
	s.changing(sizeAttribute)
	l.keepScalesApart()
	l.sizes[slot] = spriteSize{size: size, isSet: true}
	l.scaleImage(slot, times(l.scaleAt(slot), l.stretchAt(slot)))
	return s
}

// keepSize stretches a sprite's new image as large as its last one was drawn.
func (l *Layer) keepSize(slot int, last *Image) {
	shapes := &l.data.Shapes
	before := shapes.Before.Edit(slot)
	before.Scale = times(before.Scale, ratio(last.Size(), l.imageAt(slot).Size()))
	shapes.Now.Edit(slot).Scale = times(l.scaleAt(slot), l.stretchAt(slot))
}

// keepScalesApart starts the columns for that.
func (l *Layer) keepScalesApart() {
	if l.sizes != nil {
		return
	}
	shapes := &l.data.Shapes
	for slot := range l.pool.Len() {
		l.sizes = append(l.sizes, spriteSize{})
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
	use := &l.data.Images[l.data.Appearances.Values[slot].Image()]
	use.NoteScale(l.data.Shapes.Now.Values[slot].Scale, outer)
	if l.sizes != nil && use.Form == tables.NineSlice { // its borders are not stretched
		use.NoteScale(l.data.Scales.Now.Values[slot], outer)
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
