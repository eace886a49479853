package scene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// A spriteContent is all that a sprite is.
type spriteContent struct {
	position, origin              mgl32.Vec2
	scale                         mgl32.Vec2
	size                          spriteSize
	rotation, z                   float32
	tint                          Color
	flips, hidden, blend, upright uint32 // as the flags of an appearance
	picture                       spritePicture
	text                          string
	style                         TextStyle
	followed                      followed
	data                          mgl32.Vec4
	parent                        Sprite
}

// A spritePicture is an image, or else an animation and the tick at which that started.
type spritePicture struct {
	image     *Image
	animation *Animation
	started   int
}

func (s Sprite) content() spriteContent {
	l := s.layer
	slot := int(s.slot)
	appearance := &l.data.Appearances.Values[slot]
	shape := &l.data.Shapes.Now.Values[slot]
	c := spriteContent{
		position: l.data.Positions.Now.Values[slot],
		origin:   appearance.Origin,
		scale:    l.scaleAt(slot),
		size:     l.sizeAt(slot),
		rotation: shape.Rotation,
		z:        shape.Z,
		tint:     Color(appearance.Tint),
		flips:    appearance.Bits & (tables.FlipX | tables.FlipY),
		hidden:   appearance.Bits & tables.Hidden,
		blend:    appearance.Bits & tables.BlendBits,
		upright:  appearance.Bits & tables.Upright,
		data:     l.dataAt(slot),
		parent:   l.parentAt(slot),
	}
	if p := l.playerAt(slot); p != nil {
		c.picture = spritePicture{animation: p.animation, started: p.started}
	} else {
		c.picture.image = l.imageAt(slot)
	}
	if picture := c.picture.image; picture != nil && picture.label != nil {
		c.text = picture.label.text
		c.style = picture.label.style
	}
	if l.onScreen {
		c.followed = l.scene.followers[s]
	}
	return c
}

func (c *spriteContent) take(from *spriteContent, changed attributes) {
	take(&c.position, &from.position, changed, positionAttribute)
	take(&c.rotation, &from.rotation, changed, rotationAttribute)
	take(&c.scale, &from.scale, changed, scaleAttribute)
	take(&c.size, &from.size, changed, sizeAttribute)
	take(&c.z, &from.z, changed, zAttribute)
	take(&c.origin, &from.origin, changed, originAttribute)
	take(&c.tint, &from.tint, changed, colorAttribute)
	take(&c.flips, &from.flips, changed, flipAttribute)
	take(&c.hidden, &from.hidden, changed, hiddenAttribute)
	take(&c.picture, &from.picture, changed, imageAttribute)
	take(&c.text, &from.text, changed, textAttribute)
	take(&c.style, &from.style, changed, styleAttribute)
	take(&c.followed, &from.followed, changed, followAttribute)
	take(&c.blend, &from.blend, changed, blendAttribute)
	take(&c.data, &from.data, changed, dataAttribute)
	take(&c.parent, &from.parent, changed, parentAttribute)
	take(&c.upright, &from.upright, changed, uprightAttribute)
}

// A layerAudit is what an audit remembers of a layer.
type layerAudit struct {
	layer     *Layer
	retouches retouches[spriteContent]
	serials   []int // by slot: it rises in the order added
	crowd     crowd
	added     int
	ghosts    []ghost // by rising serial

	movedInBulk bool // the tick has called Layer.Positions
}

// A ghost is a sprite that was taken off the Screen layer between ticks, and still counts.
type ghost struct {
	sprite  Sprite
	serial  int
	content spriteContent
}

func newLayerAudit(l *Layer) *layerAudit {
	a := &layerAudit{layer: l, serials: make([]int, l.pool.Len()), added: len(l.added)}
	for serial, slot := range l.added {
		a.serials[slot] = serial
	}
	for slot := range l.pool.Len() {
		a.crowd.outdate(uint32(slot))
	}
	return a
}

func (a *layerAudit) byTick() bool   { return a.layer.scene.audit.open }
func (a *layerAudit) isScreen() bool { return a.layer.onScreen }

func (a *layerAudit) noteAdded(slot int) {
	if slot == len(a.serials) {
		a.serials = append(a.serials, 0)
	}
	a.crowd.outdate(uint32(slot))
	a.serials[slot] = a.added
	a.added++
	a.retouches.reset(slot, a.byTick())
}

func (a *layerAudit) noteChange(s Sprite, changed attributes) {
	slot := int(s.slot)
	if changed != positionAttribute || !a.byTick() || a.retouches.of(slot) != 0 {
		a.crowd.outdate(s.slot)
	}
	if unsaved := a.retouches.noteChange(slot, changed, a.byTick()); unsaved != 0 {
		now := s.content()
		a.retouches[slot].was.take(&now, unsaved)
	}
}

// takesBack reports whether a tick is about to play an animation over what was shown between ticks,
// and if so when it would have started without that. The audit may be nil.
func (a *layerAudit) takesBack(s Sprite, playing *Animation) (started int, does bool) {
	if a == nil || !a.byTick() || a.retouches.of(int(s.slot))&imageAttribute == 0 {
		return 0, false
	}
	if was := a.retouches[s.slot].was.picture; was.animation == playing {
		return was.started, true
	}
	return a.layer.scene.clock.ticks, true
}

func (a *layerAudit) noteTeleport(s Sprite) {
	if !a.isScreen() {
		a.retouches.reclaimIfCounted(int(s.slot), positionAttribute)
	}
}

// noteBulkMoves finds the retouched sprites that a tick has moved through Layer.Positions.
func (a *layerAudit) noteBulkMoves() {
	if !a.movedInBulk {
		return
	}
	a.movedInBulk = false
	positions := &a.layer.data.Positions
	for slot := range a.retouches {
		if a.retouches.of(slot) != 0 && positions.Now.Values[slot] != positions.Before.Values[slot] {
			a.crowd.outdate(uint32(slot))
			a.retouches.reclaimIfCounted(slot, positionAttribute)
		}
	}
}

// noteRemoved is also told of a sprite that has gone already.
func (a *layerAudit) noteRemoved(s Sprite) {
	a.crowd.outdate(s.slot)
	switch {
	case !a.isScreen():
	case a.byTick():
		a.ghosts = slices.DeleteFunc(a.ghosts, func(g ghost) bool { return g.sprite == s })
	case s.Alive() && a.retouches.of(int(s.slot))&existence == 0:
		g := ghost{sprite: s, serial: a.serials[s.slot], content: a.layer.scene.audit.spriteContent(s)}
		at, _ := slices.BinarySearchFunc(a.ghosts, g, func(a, b ghost) int { return cmp.Compare(a.serial, b.serial) })
		a.ghosts = slices.Insert(a.ghosts, at, g)
	}
}

// spriteContent returns a sprite as the ticks have left it.
func (a *audit) spriteContent(s Sprite) spriteContent {
	c := s.content()
	if own := s.layer.audit; a.follows() && own != nil && own.retouches.of(int(s.slot)) != 0 {
		r := own.retouches[s.slot]
		c.take(&r.was, r.changed)
	}
	return c
}
