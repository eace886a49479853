package scene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// A spriteContent is all that a sprite is.
type spriteContent struct {
	position, origin mgl32.Vec2
	shape            Shape
	tint             Color
	flips, hidden    uint32 // as the bits of Look.Image
	picture          spritePicture
	text             string
	style            TextStyle
	followed         followed
}

// A spritePicture is an image, or else an animation and the tick at which that started.
type spritePicture struct {
	image     *Image
	animation *Animation
	started   int
}

func (s Sprite) content() spriteContent {
	l := s.layer
	look := &l.data.Looks.Values[s.slot]
	c := spriteContent{
		position: l.data.Positions.Now.Values[s.slot], origin: look.Origin, shape: l.data.Shapes.Now.Values[s.slot],
		tint: look.Tint, flips: look.Image & (flipXBit | flipYBit), hidden: look.Image & hiddenBit,
	}
	if at := l.playerOf[s.slot] - 1; at >= 0 {
		c.picture = spritePicture{animation: l.players[at].animation, started: l.players[at].started}
	} else {
		c.picture.image = l.images.images[look.Image&imageMask]
	}
	if picture := c.picture.image; picture != nil && picture.label != nil {
		c.text, c.style = picture.label.text, picture.label.style
	}
	if l == l.scene.Screen {
		c.followed = l.scene.followers[s]
	}
	return c
}

func (c *spriteContent) take(from *spriteContent, parts part) {
	take(&c.position, &from.position, parts, positionPart)
	take(&c.shape.Rotation, &from.shape.Rotation, parts, rotationPart)
	take(&c.shape.Scale, &from.shape.Scale, parts, scalePart)
	take(&c.shape.Z, &from.shape.Z, parts, zPart)
	take(&c.origin, &from.origin, parts, originPart)
	take(&c.tint, &from.tint, parts, colorPart)
	take(&c.flips, &from.flips, parts, flipPart)
	take(&c.hidden, &from.hidden, parts, hiddenPart)
	take(&c.picture, &from.picture, parts, imagePart)
	take(&c.text, &from.text, parts, textPart)
	take(&c.style, &from.style, parts, stylePart)
	take(&c.followed, &from.followed, parts, followPart)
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
	a := &layerAudit{layer: l, serials: make([]int, len(l.generations)), added: len(l.added)}
	for serial, slot := range l.added {
		a.serials[slot] = serial
	}
	for slot := range l.generations {
		a.crowd.outdate(uint32(slot))
	}
	return a
}

func (a *layerAudit) byTick() bool   { return a.layer.scene.audit.open }
func (a *layerAudit) isScreen() bool { return a.layer == a.layer.scene.Screen }

func (a *layerAudit) noteAdded(slot uint32) {
	if int(slot) == len(a.serials) {
		a.serials = append(a.serials, 0)
	}
	a.crowd.outdate(slot)
	a.serials[slot] = a.added
	a.added++
	a.retouches.reset(int(slot), a.byTick())
}

func (a *layerAudit) noteChange(s Sprite, parts part) {
	slot := int(s.slot)
	if parts != positionPart || !a.byTick() || a.retouches.parts(slot) != 0 {
		a.crowd.outdate(s.slot)
	}
	if a.byTick() {
		a.retouches.reclaim(slot, parts)
	} else if fresh := parts &^ a.retouches.parts(slot); fresh != 0 {
		r, now := a.retouches.edit(slot), s.content()
		r.was.take(&now, fresh)
		r.parts |= fresh
	}
}

// takesBack reports whether a tick is about to play an animation over what was shown between ticks,
// and if so when it would have started without that. The audit may be nil.
func (a *layerAudit) takesBack(s Sprite, playing *Animation) (started int, does bool) {
	if a == nil || !a.byTick() || a.retouches.parts(int(s.slot))&imagePart == 0 {
		return 0, false
	}
	if was := a.retouches[s.slot].was.picture; was.animation == playing {
		return was.started, true
	}
	return a.layer.scene.ticks, true
}

func (a *layerAudit) noteTeleport(s Sprite) {
	if !a.isScreen() {
		a.retouches.reclaimIfCounted(int(s.slot), positionPart)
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
		if a.retouches.parts(slot) != 0 && positions.Now.Values[slot] != positions.Before.Values[slot] {
			a.crowd.outdate(uint32(slot))
			a.retouches.reclaimIfCounted(slot, positionPart)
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
	case s.Alive() && a.retouches.parts(int(s.slot))&existence == 0:
		g := ghost{sprite: s, serial: a.serials[s.slot], content: a.layer.scene.audit.spriteContent(s)}
		at, _ := slices.BinarySearchFunc(a.ghosts, g, func(a, b ghost) int { return cmp.Compare(a.serial, b.serial) })
		a.ghosts = slices.Insert(a.ghosts, at, g)
	}
}

// spriteContent returns a sprite as the ticks have left it.
func (a *Audit) spriteContent(s Sprite) spriteContent {
	c := s.content()
	if own := s.layer.audit; a.follows() && own != nil && own.retouches.parts(int(s.slot)) != 0 {
		r := own.retouches[s.slot]
		c.take(&r.was, r.parts)
	}
	return c
}
