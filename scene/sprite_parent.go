package scene

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// MaxSpriteDepth is the most sprites that there can be in a chain of which each carries the next.
const MaxSpriteDepth = 256

// A bond is a sprite's place among those that carry one another.
type bond struct {
	parent   Sprite
	place    int // among the parent's children
	children []Sprite

	carrier    tables.Carrier // the sprite, as its children are drawn in it
	resolvedIn int            // the frame that that is of
}

// bond returns the sprite's, until another is asked for.
func (s Sprite) bond() *bond {
	l := s.layer
	for len(l.bonds) <= int(s.slot) {
		l.bonds = append(l.bonds, bond{})
	}
	return &l.bonds[s.slot]
}

// Parent returns the sprite that carries s, or the zero Sprite.
func (s Sprite) Parent() Sprite {
	slot := s.Index()
	return s.layer.parentAt(slot)
}

func (l *Layer) parentAt(slot int) Sprite {
	if slot >= len(l.bonds) {
		return Sprite{}
	}
	return l.bonds[slot].parent
}

// SetParent has another sprite carry s, or none for the zero Sprite. The position, rotation and scale of s
// stay the same, and now count from the parent's origin. It moves, turns, scales, flips, hides and is removed
// with its parent. Its colour and its Z are its own, and the parent may be in another layer that moves alike.
//
// It panics if s would carry itself, or beyond [MaxSpriteDepth].
func (s Sprite) SetParent(parent Sprite) Sprite {
	was := s.Parent()
	s.changing(parentAttribute)
	if parent == was {
		return s
	}
	if parent != (Sprite{}) {
		s.checkParent(parent)
	}
	s.leaveParent()
	l := s.layer
	if parent != (Sprite{}) {
		above := parent.bond()
		place := len(above.children)
		above.children = append(above.children, s)
		s.bond().parent = parent
		s.bond().place = place
		l.carried.add(int(s.slot))
		l.data.Carriers.Extend(l.pool.Len())
	}

	l.snap(int(s.slot))
	if l.scene.clock.ticking {
		l.pool.Added = append(l.pool.Added, s.slot) // it has no past in this parent to glide from
	}
	l.disordered = l.disordered || l.SortByY
	return s
}

func (s Sprite) checkParent(parent Sprite) {
	parent.Index()
	if parent.layer.scene != s.layer.scene || parent.layer.onScreen != s.layer.onScreen {
		panic("scene: a sprite and its parent must be of one scene, and both on its screen or both in its world")
	}
	depth := s.height()
	for above := parent; above != (Sprite{}); above = above.Parent() {
		if above == s {
			panic("scene: a sprite's parent can be neither the sprite nor one that it carries")
		}
		depth++
	}
	if depth > MaxSpriteDepth {
		panic(fmt.Sprintf("scene: sprites can carry one another %d deep, and no more", MaxSpriteDepth))
	}
}

// height returns the length of the longest chain from s down, with s.
func (s Sprite) height() int {
	below := 0
	for _, child := range s.bond().children {
		below = max(below, child.height())
	}
	return below + 1
}

func (s Sprite) leaveParent() {
	slot := int(s.slot)
	own := *s.bond()
	if own.parent == (Sprite{}) {
		return
	}
	above := own.parent.bond()
	last := above.children[len(above.children)-1]
	above.children[own.place] = last
	above.children[len(above.children)-1] = Sprite{}
	above.children = above.children[:len(above.children)-1]
	last.bond().place = own.place

	s.bond().parent = Sprite{}
	s.layer.carried.remove(slot)
	*s.layer.data.Carriers.Edit(slot) = tables.Carrier{}
}

// dissolveBonds removes what the sprite carries, and takes it from its parent.
func (s Sprite) dissolveBonds() {
	if int(s.slot) >= len(s.layer.bonds) {
		return
	}
	for len(s.bond().children) > 0 {
		s.bond().children[0].Remove()
	}
	s.leaveParent()
}

// Upright returns what [Sprite.SetUpright] has set.
func (s Sprite) Upright() bool { return s.appearance().Has(tables.Upright) }

// SetUpright has the sprite go along with its parent, but not turn, scale or flip with it,
// as suits a name tag, a health bar or a shadow.
func (s Sprite) SetUpright(upright bool) Sprite {
	slot := s.Index()
	s.changing(uprightAttribute)
	s.layer.setFlag(slot, tables.Upright, upright)
	return s
}

// WorldPosition returns where the sprite's origin is in its layer, with all that carries it.
func (s Sprite) WorldPosition() mgl32.Vec2 { return s.inLayer(s.Position(), asTicked) }

// inLayer takes a point from the space that the sprite's position is in to its layer.
func (s Sprite) inLayer(point mgl32.Vec2, when moment) mgl32.Vec2 {
	if s.Parent() == (Sprite{}) {
		return point
	}
	return s.space(when).Mul3x1(point.Vec3(1)).Vec2()
}

// space is inLayer as a matrix, for a sprite that has a parent.
func (s Sprite) space(when moment) mgl32.Mat3 {
	parent := s.Parent()
	m := parent.pose(when)
	if parent.Parent() != (Sprite{}) {
		m = parent.space(when).Mul3(m)
	}
	if s.Upright() {
		return mgl32.Translate2D(m[6], m[7])
	}
	return m
}

// placeCarried tells the renderer where the parents of the layer's sprites are drawn in a frame.
func (l *Layer) placeCarried() {
	carriers := &l.data.Carriers
	for _, slot := range l.carried.members {
		carrier := l.handle(int(slot)).carrier()
		if carrier != carriers.Values[slot] {
			*carriers.Edit(int(slot)) = carrier
		}
		l.noteScale(int(slot), sqrt(min(carrier.Across.LenSqr(), carrier.Down.LenSqr())))
	}
}

// carrier is space for a frame.
func (s Sprite) carrier() tables.Carrier {
	carrier := *s.bond().parent.asCarrier()
	if s.Upright() {
		carrier.Across = mgl32.Vec2{1, 0}
		carrier.Down = mgl32.Vec2{0, 1}
	}
	return carrier
}

// asCarrier works the sprite out once in a frame, however many it carries.
func (s Sprite) asCarrier() *tables.Carrier {
	own := s.bond()
	frame := s.layer.scene.clock.frames
	if own.resolvedIn == frame {
		return &own.carrier
	}
	own.resolvedIn = frame

	pose := s.pose(asDrawn)
	own.carrier = tables.Carrier{Exists: 1}
	if own.parent != (Sprite{}) {
		above := s.carrier()
		pose = carrierMatrix(&above).Mul3(pose)
		own.carrier.Hidden = above.Hidden
	}
	if s.Hidden() {
		own.carrier.Hidden = 1
	}
	own.carrier.Across = mgl32.Vec2{pose[0], pose[1]}
	own.carrier.Down = mgl32.Vec2{pose[3], pose[4]}
	own.carrier.Position = mgl32.Vec2{pose[6], pose[7]}
	return &own.carrier
}

func carrierMatrix(c *tables.Carrier) mgl32.Mat3 {
	return mgl32.Mat3{c.Across[0], c.Across[1], 0, c.Down[0], c.Down[1], 0, c.Position[0], c.Position[1], 1}
}

// sortingY returns what [Layer.SortByY] goes by: a carried sprite stays with its parent in the same layer.
func (l *Layer) sortingY(slot uint32) float32 {
	s := l.handle(int(slot))
	if !l.carried.has(int(slot)) {
		return l.data.Positions.Now.Values[slot][1]
	}
	for s.Parent().layer == l {
		s = s.Parent()
	}
	return s.WorldPosition().Y()
}
