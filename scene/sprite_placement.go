package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// This file works out where parents are. Each remembers that until it, or one above it, is changed,
// so asking for every sprite of a chain takes time by its length.

// A placement is where a sprite is in its layer, with all that carries it.
type placement struct {
	matrix   mgl32.Mat3 // from the space of what it carries
	scale    mgl32.Vec2 // all the scales and flips, multiplied
	sortingY float32
	hidden   bool
	lasting  bool // nothing can move it unnoticed, as a write to Layer.Positions would
}

// placements is what a parent remembers.
type placements struct {
	ticked, drawn placement
	hasTicked     bool
	drawnAt       int // the scene's instant that drawn is of; zero for none
}

// forgetPlacement comes before a change to the sprite. One that remembers nothing carries none that does.
func (s Sprite) forgetPlacement() {
	own := &s.layer.bonds[s.slot]
	if !own.hasTicked && own.drawnAt == 0 {
		return
	}
	own.hasTicked = false
	own.drawnAt = 0
	for _, child := range own.children {
		child.forgetPlacement()
	}
}

// placement is for a sprite that has a bond. It is valid until the next call.
func (s Sprite) placement(when moment) *placement {
	own := &s.layer.bonds[s.slot]
	instant := s.layer.scene.clock.instants
	switch {
	case when == asTicked:
		if !own.hasTicked {
			s.place(&own.ticked, when)
			own.hasTicked = own.ticked.lasting
		}
		return &own.ticked
	case own.drawnAt != instant:
		s.place(&own.drawn, when)
		own.drawnAt = 0
		if own.drawn.lasting {
			own.drawnAt = instant
		}
	}
	return &own.drawn
}

func (s Sprite) place(p *placement, when moment) {
	l := s.layer
	p.matrix = s.pose(when)
	p.scale = s.flipped(l.scaleAt(int(s.slot)))
	p.hidden = l.data.Appearances.Values[s.slot].Has(tables.Hidden)
	p.lasting = !l.positionsAreOut
	p.sortingY = p.matrix[7]
	parent := l.parentAt(int(s.slot))
	if parent == (Sprite{}) {
		return
	}
	above := s.space(when)
	p.matrix = above.matrix.Mul3(p.matrix)
	p.scale = times(p.scale, above.scale)
	p.hidden = p.hidden || above.hidden
	p.lasting = p.lasting && above.lasting
	p.sortingY = p.matrix[7]
	if parent.layer == l {
		p.sortingY = above.sortingY
	}
}

// space returns the placement that the position of a sprite with a parent counts in.
func (s Sprite) space(when moment) placement {
	l := s.layer
	above := *l.bonds[s.slot].parent.placement(when)
	if l.data.Appearances.Values[s.slot].Has(tables.Upright) {
		above.matrix = mgl32.Translate2D(above.matrix[6], above.matrix[7])
		above.scale = unscaled
	}
	return above
}

// WorldPosition returns where the sprite's origin is in its layer, with all that carries it.
func (s Sprite) WorldPosition() mgl32.Vec2 { return s.inLayer(s.Position(), asTicked) }

// inLayer takes a point from the space that the sprite's position is in to its layer.
func (s Sprite) inLayer(point mgl32.Vec2, when moment) mgl32.Vec2 {
	if s.Parent() == (Sprite{}) {
		return point
	}
	return s.space(when).matrix.Mul3x1(point.Vec3(1)).Vec2()
}

// fromLayer is the reverse of inLayer.
func (s Sprite) fromLayer(point mgl32.Vec2, when moment) mgl32.Vec2 {
	if s.Parent() == (Sprite{}) {
		return point
	}
	return s.space(when).matrix.Inv().Mul3x1(point.Vec3(1)).Vec2()
}

// placeCarried tells the renderer where the parents of the layer's sprites are drawn in a frame.
func (l *Layer) placeCarried() {
	carriers := &l.data.Carriers
	for _, slot := range l.carried.members {
		above := l.handle(int(slot)).space(asDrawn)
		m := &above.matrix
		carrier := tables.Carrier{
			Across:   mgl32.Vec2{m[0], m[1]},
			Down:     mgl32.Vec2{m[3], m[4]},
			Position: mgl32.Vec2{m[6], m[7]},
			Exists:   1,
		}
		if above.hidden {
			carrier.Hidden = 1
		}
		if carrier != carriers.Values[slot] {
			*carriers.Edit(int(slot)) = carrier
		}
		l.noteScale(int(slot), min(abs(above.scale[0]), abs(above.scale[1])))
	}
}

// sortingY returns what [Layer.SortByY] goes by: a carried sprite stays with its parent in the same layer.
func (l *Layer) sortingY(slot uint32) float32 {
	if !l.carried.has(int(slot)) {
		return l.data.Positions.Now.Values[slot][1]
	}
	return l.handle(int(slot)).placement(asTicked).sortingY
}
