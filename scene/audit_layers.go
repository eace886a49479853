package scene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/digest"
)

// A layerDigest is one layer's part of the arrangement.
type layerDigest struct {
	order int
	whole digest.Digest
}

func (a *Audit) sumLayers() (whole digest.Digest) {
	a.layers, a.lastAnimation = a.layers[:0], nil
	for _, l := range a.scene.layers {
		a.layers = append(a.layers, a.sumLayer(l))
	}
	slices.SortStableFunc(a.layers, func(a, b layerDigest) int { return cmp.Compare(a.order, b.order) })
	for _, l := range a.layers {
		if l.whole != 0 {
			whole = whole.And(l.whole)
		}
	}
	return whole.And(a.sumLayer(a.scene.Screen).whole)
}

// sumLayer gives a digest of zero for a layer with nothing in it.
func (a *Audit) sumLayer(l *Layer) layerDigest {
	kept := a.fields.layer(l)
	whole := a.sumSprites(l)
	if l.FillContent != nil {
		sum, images := l.FillContent()
		filling := digest.Digest(sum)
		for _, picture := range images {
			filling = filling.And(a.fields.image(picture))
		}
		whole = whole.And(a.tally.add(tileMaps, filling))
	}
	if whole != 0 {
		settings := a.fields.shader(kept.Shader).Int(kept.Order).Floats(kept.Parallax[:]...).Bool(kept.Hidden).Bool(kept.SortByY)
		whole = whole.And(a.tally.add(layerSettings, settings))
	}
	return layerDigest{order: kept.Order, whole: whole}
}

// sumSprites goes through a layer in the order added, and returns the digest of that sequence.
func (a *Audit) sumSprites(l *Layer) (whole digest.Digest) {
	if !a.follows() && l.Fill != nil { // its sprites depend on what was last drawn
		return 0
	}
	var own layerAudit
	if a.follows() {
		l.audit.noteBulkMoves()
		own = *l.audit
	}
	hasCrowd := a.follows() && l != l.scene.Screen
	if hasCrowd {
		l.audit.crowd.update(a, l)
	}
	for slots := l.added; len(slots) > 0; slots = slots[1:] {
		if hasCrowd {
			whole, slots = l.audit.crowd.sum(&a.tally, whole, slots, l.data.Positions.Now.Values)
		}
		if len(slots) == 0 {
			break
		}
		sprite := Sprite{l, slots[0], l.generations[slots[0]]}
		if sprite.generation%2 == 0 || own.retouches.parts(int(sprite.slot))&existence != 0 {
			continue
		}
		for len(own.ghosts) > 0 && own.ghosts[0].serial < own.serials[sprite.slot] {
			whole = whole.And(a.sumSprite(&own.ghosts[0].content))
			own.ghosts = own.ghosts[1:]
		}
		content := a.spriteContent(sprite)
		whole = whole.And(a.sumSprite(&content))
	}
	for i := range own.ghosts {
		whole = whole.And(a.sumSprite(&own.ghosts[i].content))
	}
	return whole
}

func (a *Audit) sumSprite(c *spriteContent) digest.Digest {
	look := Look{Image: c.flips | c.hidden, Tint: c.tint, Origin: c.origin}
	a.tally[spriteCount]++
	whole := weigh(
		a.tally.add(spritePositions, digestPlace(&c.position)),
		a.tally.add(spriteShapes, c.shape.digest()),
		a.tally.add(spriteLooks, look.digest(a.fields.image(c.picture.image))))
	if c.picture.animation != nil {
		whole += a.sumAnimation(c.picture.animation, c.picture.started)
	}
	if c.text != "" {
		whole += a.tally.add(texts, c.style.digest().Text(c.text))
	}
	if c.followed.node.Alive() {
		whole += a.tally.add(spritePositions, a.digestNode(c.followed.node).Floats(c.followed.offset[:]...))
	}
	return whole
}

func (a *Audit) sumAnimation(playing *Animation, started int) digest.Digest {
	if playing != a.lastAnimation { // neighbours mostly share theirs
		a.lastAnimation, a.animation = playing, a.fields.animation(playing)
	}
	return a.tally.add(spriteAnimations, a.animation.Int(a.scene.ticks-started))
}

// weigh joins a sprite's digests so that none can stand in for another.
func weigh(place, form, paint digest.Digest) digest.Digest { return place + 3*form + 5*paint }

func digestPlace(at *mgl32.Vec2) digest.Digest { return digest.Pair(at[0], at[1]).And(0) }

func (s *Shape) digest() digest.Digest {
	return digest.Pair(s.Scale[0], s.Scale[1]).And(digest.Pair(s.Rotation, s.Z))
}

// digest takes that of the image in place of its number, which is a matter of storage.
func (l *Look) digest(picture digest.Digest) digest.Digest {
	flags := digest.Digest(l.Image&^imageMask) << 32
	return (picture ^ flags ^ l.Tint.digest()).And(digest.Pair(l.Origin[0], l.Origin[1]))
}

func (style *TextStyle) digest() (sum digest.Digest) {
	if style.Font != nil {
		sum = style.Font.content
	}
	return sum.Floats(style.Size, style.Width).Int(int(style.Align)).Bool(style.Shadow)
}
