package scene

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// A Sprite is an image in a layer. Its setters return it, so that they chain.
type Sprite struct {
	layer      *Layer
	slot       uint32
	generation uint32
}

// Alive reports whether the sprite has been added and not removed.
func (s Sprite) Alive() bool {
	return s.layer != nil && s.layer.pool.Generation(int(s.slot)) == s.generation
}

// Index returns the sprite's place in [Layer.Positions], which is its own until it is removed.
// In a layer from which nothing has been removed, it is the number of sprites added before.
func (s Sprite) Index() int {
	if !s.Alive() {
		panic("scene: a sprite cannot be used before it is added or after it is removed: ask Alive")
	}
	return int(s.slot)
}

// Remove removes the sprite and all that it carries, if it is still there.
func (s Sprite) Remove() {
	if s.layer != nil && s.layer.audit != nil {
		s.layer.audit.noteRemoved(s)
	}
	if s.Alive() {
		s.stop()
		s.dissolveBonds()
		s.layer.remove(int(s.slot))
	}
}

// changing must be called before those attributes are changed.
func (s Sprite) changing(changed attributes) {
	if int(s.slot) < len(s.layer.bonds) {
		s.forgetPlacement()
	}
	if s.layer.audit != nil {
		s.layer.audit.noteChange(s, changed)
	}
}

func (s Sprite) appearance() *tables.Appearance {
	slot := s.Index()
	return &s.layer.data.Appearances.Values[slot]
}

// editAppearance returns the appearance, to change that attribute of it.
func (s Sprite) editAppearance(changed attributes) *tables.Appearance {
	slot := s.Index()
	s.changing(changed)
	return s.layer.data.Appearances.Edit(slot)
}

// Origin returns what [Sprite.SetOrigin] has set.
func (s Sprite) Origin() mgl32.Vec2 { return s.appearance().Origin }

// SetOrigin sets the point that the sprite is placed, turned and flipped by, from {0, 0} for its
// top left to {1, 1} for its bottom right.
func (s Sprite) SetOrigin(origin mgl32.Vec2) Sprite {
	s.editAppearance(originAttribute).Origin = origin
	return s
}

// Color returns the sprite's tint, which starts as white.
func (s Sprite) Color() Color { return Color(s.appearance().Tint) }

// SetColor tints the sprite: it multiplies its colours and its alpha.
func (s Sprite) SetColor(tint Color) Sprite {
	s.editAppearance(colorAttribute).Tint = color.NRGBA(tint)
	return s
}

// Flip reports whether the sprite is mirrored left to right, and top to bottom.
func (s Sprite) Flip() (x, y bool) {
	appearance := s.appearance()
	return appearance.Has(tables.FlipX), appearance.Has(tables.FlipY)
}

// SetFlip mirrors the sprite left to right, top to bottom, both or neither.
func (s Sprite) SetFlip(x, y bool) Sprite {
	slot := s.Index()
	s.changing(flipAttribute)
	s.layer.setFlag(slot, tables.FlipX, x)
	s.layer.setFlag(slot, tables.FlipY, y)
	return s
}

// Hidden reports whether the sprite is hidden.
func (s Sprite) Hidden() bool { return s.appearance().Has(tables.Hidden) }

// SetHidden hides or shows the sprite.
func (s Sprite) SetHidden(hidden bool) Sprite {
	slot := s.Index()
	s.changing(hiddenAttribute)
	s.layer.setFlag(slot, tables.Hidden, hidden)
	return s
}

func (l *Layer) setFlag(slot int, flag uint32, on bool) {
	if l.data.Appearances.Values[slot].Has(flag) != on {
		l.data.Appearances.Edit(slot).Bits ^= flag
	}
}

// Image returns what the sprite shows.
func (s Sprite) Image() *Image {
	slot := s.Index()
	return s.layer.imageAt(slot)
}

func (l *Layer) imageAt(slot int) *Image {
	return l.images.images[l.data.Appearances.Values[slot].Image()]
}

// SetImage shows another image, and ends any animation.
func (s Sprite) SetImage(picture *Image) Sprite {
	slot := s.Index()
	s.changing(imageAttribute)
	s.layer.show(slot, picture)
	s.stop()
	return s
}

func (l *Layer) show(slot int, picture *Image) {
	last := l.imageAt(slot)
	if last == picture {
		return
	}
	number := l.images.use(picture)
	appearance := l.data.Appearances.Edit(slot)
	l.images.drop(appearance.Image())
	appearance.Bits = appearance.Bits&tables.AllFlags | number
	if l.sizeAt(slot).isSet {
		l.keepSize(slot, last)
	}
	l.noteShown(slot, picture)
}

// noteShown comes after a sprite has been given an image.
func (l *Layer) noteShown(slot int, picture *Image) {
	if picture.label != nil {
		l.labelled.add(slot)
	} else {
		l.labelled.remove(slot)
	}
	if picture.data().Form == tables.NineSlice {
		l.keepScalesApart()
	}
	l.noteScale(slot, 1)
}
