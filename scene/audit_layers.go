package scene

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/tables"
)

// A layerDigest is one layer's part of the arrangement.
type layerDigest struct {
	order int
	whole digest.Digest
}

func (a *audit) sumLayers() (whole digest.Digest) {
	a.layers = a.layers[:0]
	a.lastAnimation = nil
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
func (a *audit) sumLayer(l *Layer) layerDigest {
	kept := a.fields.layer(l)
	whole := a.sumSprites(l)
	if l.Filler != nil {
		sum, images := l.Filler.Content()
		filling := digest.Digest(sum)
		for _, picture := range images {
			filling = filling.And(a.fields.image(picture))
		}
		whole = whole.And(a.tally.add(tileMaps, filling))
	}
	if whole != 0 {
		settings := a.fields.shader(kept.Shader).Int(kept.Order).Floats(kept.Parallax[:]...)
		settings = settings.Bool(kept.Hidden).Bool(kept.SortByY) + a.fields.values(&l.Uniforms)
		if kept.Centered {
			settings = settings.Bool(true)
		}
		if kept.Tags != 0 {
			settings = settings.Int(int(kept.Tags))
		}
		if placed := &kept.Placing; *placed != (layerPlacing{Color: White}) {
			settings = settings.And(placed.digest())
		}
		whole = whole.And(a.tally.add(layerSettings, settings))
	}
	return layerDigest{order: kept.Order, whole: whole}
}

// sumSprites goes through a layer in the order added, and returns the digest of that sequence.
func (a *audit) sumSprites(l *Layer) (whole digest.Digest) {
	if !a.follows() && l.Filler != nil { // its sprites depend on what was last drawn
		return 0
	}
	var own layerAudit
	if a.follows() {
		l.audit.noteBulkMoves()
		own = *l.audit
	}
	hasCrowd := a.follows() && !l.onScreen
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
		sprite := l.handle(int(slots[0]))
		if !l.pool.InUse(int(sprite.slot)) || own.retouches.of(int(sprite.slot))&existence != 0 {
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

func (a *audit) sumSprite(c *spriteContent) digest.Digest {
	flags := c.flips | c.hidden | c.blend | c.upright
	appearance := tables.Appearance{Bits: flags, Tint: color.NRGBA(c.tint), Origin: c.origin}
	a.tally[spriteCount]++
	whole := weigh(
		a.tally.add(spritePositions, digestPlace(&c.position)),
		a.tally.add(spriteShapes, c.digestShape()),
		a.tally.add(spriteAppearances, digestAppearance(&appearance, a.fields.image(c.picture.image), c.data)))
	if c.picture.animation != nil {
		whole += a.sumAnimation(c.picture.animation, c.picture.started)
	}
	if c.text != "" {
		whole += a.tally.add(texts, c.style.digest().Text(c.text))
	}
	if c.parent.Alive() {
		whole += a.tally.add(spritePositions, a.digestCarrier(c.parent))
	}
	if c.followed.node.Alive() {
		followed := a.digestNode(c.followed.node).Floats(c.followed.offset[:]...)
		if c.followed.view != &a.scene.View {
			followed = followed.Int(slices.Index(a.views, c.followed.view))
		}
		whole += a.tally.add(spritePositions, followed)
	}
	return whole
}

func (a *audit) sumAnimation(playing *Animation, started int) digest.Digest {
	if playing != a.lastAnimation { // neighbours mostly share theirs
		a.lastAnimation = playing
		a.animation = a.fields.animation(playing)
	}
	return a.tally.add(spriteAnimations, a.animation.Int(a.scene.clock.ticks-started))
}

// weigh joins a sprite's digests so that none can stand in for another.
func weigh(place, form, paint digest.Digest) digest.Digest { return place + 3*form + 5*paint }

func digestPlace(at *mgl32.Vec2) digest.Digest { return digest.Pair(at[0], at[1]).And(0) }

// digestCarrier stands for a sprite as the parent of another.
func (a *audit) digestCarrier(s Sprite) digest.Digest {
	c := a.spriteContent(s)
	return digestPlace(&c.position).And(c.digestShape()).And(c.tint.digest()).And(a.fields.image(c.picture.image))
}

func (c *spriteContent) digestShape() digest.Digest {
	return digestShape(c.scale, c.size, c.rotation, c.z)
}

func digestShape(scale mgl32.Vec2, own spriteSize, rotation, z float32) digest.Digest {
	extent := scale
	if own.isSet {
		extent = times(scale, own.size)
	}
	sum := digest.Pair(extent[0], extent[1]).And(digest.Pair(rotation, z))
	if own.isSet && scale != unscaled {
		sum = sum.Floats(scale[:]...)
	}
	return sum
}

// digestAppearance takes that of the image in place of its number, which is a matter of storage.
func digestAppearance(a *tables.Appearance, picture digest.Digest, data mgl32.Vec4) digest.Digest {
	flags := digest.Digest(a.Bits&tables.AllFlags) << 32
	sum := (picture ^ flags ^ Color(a.Tint).digest()).And(digest.Pair(a.Origin[0], a.Origin[1]))
	if data != (mgl32.Vec4{}) {
		sum = sum.Floats(data[:]...)
	}
	return sum
}

func (p *layerPlacing) digest() digest.Digest {
	place := &p.Place
	sum := p.Color.digest().Bool(p.Fixed).Bool(p.WithScreen).Floats(place.Offset[:]...)
	return sum.Bool(place.Clipped).Floats(place.Clip.Low[:]...).Floats(place.Clip.High[:]...)
}
