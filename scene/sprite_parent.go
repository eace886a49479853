package scene

import (
	"slices"

	"github.com/takt-engine/takt/internal/tables"
)

// A bond is a sprite's place among those that carry one another.
type bond struct {
	parent   Sprite
	index    int // among the parent's children
	children []Sprite

	placements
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
// It panics if s would carry itself.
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
		index := len(above.children)
		above.children = append(above.children, s)
		s.bond().parent = parent
		s.bond().index = index
		parent.layer.bonded.add(int(parent.slot))
		l.bonded.add(int(s.slot))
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
	carriesAny := len(s.bond().children) > 0
	for above := parent; above != (Sprite{}); above = above.Parent() {
		if above == s {
			panic("scene: a sprite's parent can be neither the sprite nor one that it carries")
		}
		if !carriesAny {
			return
		}
	}
}

func (s Sprite) leaveParent() {
	slot := int(s.slot)
	own := *s.bond()
	if own.parent == (Sprite{}) {
		return
	}
	above := own.parent.bond()
	last := above.children[len(above.children)-1]
	above.children[own.index] = last
	above.children[len(above.children)-1] = Sprite{}
	above.children = above.children[:len(above.children)-1]
	last.bond().index = own.index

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
	s.forgetPlacement()
	s.leaveParent()
	s.layer.bonded.remove(int(s.slot))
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

// cutBonds parts a layer that is removed from the others.
func (l *Layer) cutBonds() {
	for slot := range l.bonds {
		for _, child := range slices.Clone(l.bonds[slot].children) {
			if child.layer != l {
				child.Remove()
			}
		}
		parent := l.bonds[slot].parent
		if parent != (Sprite{}) && parent.layer != l {
			l.handle(slot).SetParent(Sprite{})
		}
	}
}
