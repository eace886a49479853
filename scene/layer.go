package scene

import (
	"image/color"
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/radix"
	"github.com/takt-engine/takt/internal/tables"
)

// A Layer holds sprites. They are drawn by rising Z and then in the order added, in as few calls
// as can be, whatever images they use.
type Layer struct {
	Order    int        // layers are drawn by rising Order, and then in the order added
	Parallax mgl32.Vec2 // how much of the camera's scrolling it follows: {1, 1} unless changed
	Centered bool       // Parallax counts from the middle of the view, as in Tiled, and not from its top left
	Fixed    bool       // it ignores the camera: its units are those of the view
	Offset   mgl32.Vec2 // moves all that it holds, and glides as a sprite does
	Clip     *Rect      // if set, it is drawn only there. That is in the view, and does not move with the layer
	Color    Color      // tints all that it holds: white unless changed
	Hidden   bool
	SortByY  bool // draws sprites of equal Z from the top down
	Tags     Tags // by which views show it or leave it out

	Shader   *Shader  // nil for the built-in one
	Uniforms Uniforms // in place of the shader's own

	Filler Filler // nil unless its sprites are made on demand

	scene    *Scene
	onScreen bool // it is drawn with Screen, and not by a view
	isOut    bool // it has been removed
	data     tables.Sprites
	pool     tables.Pool
	images   imageTable
	patches  patches
	audit    *layerAudit // nil unless the scene has an audit

	added           []uint32     // the slots in the order added, with those removed but not yet recycled
	removed         int          // how many of those there are
	lent            []mgl32.Vec2 // the positions as they were when Positions was called outside a tick
	positionsAreOut bool         // the game may still write to what Positions has returned

	players  []player
	playerOf []int32 // by slot, counted from 1

	before, ticked layerPlace
	glides         bool // it has been there since before this tick
	unsettled      bool // what its sprites were before this tick has not been kept

	// Each of these is empty until a sprite needs it.
	sizes    []spriteSize // by slot
	bonds    []bond       // by slot, up to the last that has had one
	bonded   slotSet      // those that have carried or been carried
	carried  slotSet
	labelled slotSet  // those that show text
	needy    []*label // scratch

	usesZ, wasByY bool
	disordered    bool // data.Order is more than a few additions away from being right
	sorter        radix.Sorter
}

// newUnwatchedLayer returns one that no audit sums up.
func newUnwatchedLayer(s *Scene) *Layer {
	l := &Layer{Parallax: fullParallax, Color: White, scene: s}
	l.data.ID = tables.NewID()
	l.images.sprites = &l.data
	return l
}

func newLayer(s *Scene) *Layer {
	l := newUnwatchedLayer(s)
	if s.audit != nil {
		l.audit = newLayerAudit(l)
	}
	return l
}

// AddLayer adds a layer under Camera2D. That of [Scene.World] has order 0.
func (s *Scene) AddLayer(order int) *Layer {
	l := newLayer(s)
	l.Order = order
	s.layers = append(s.layers, l)
	return l
}

// AddScreenLayer adds a layer that is drawn with [Scene.Screen], over every view. That has order 0.
func (s *Scene) AddScreenLayer(order int) *Layer {
	l := s.AddLayer(order)
	l.onScreen = true
	return l
}

// Layers returns the layers other than Screen, in the order added.
func (s *Scene) Layers() []*Layer { return slices.Clone(s.layers) }

// Remove takes the layer out of its scene. Its sprites stay as they are, but for their parents in other
// layers, and what they carry in those is removed.
func (l *Layer) Remove() {
	if l == l.scene.Screen {
		return
	}
	l.isOut = true
	l.cutBonds()
	l.scene.layers = slices.DeleteFunc(l.scene.layers, func(other *Layer) bool { return other == l })
}

// Teleport sets Offset for a jump, as when a backdrop wraps round: the layer is never drawn on the way.
func (l *Layer) Teleport(offset mgl32.Vec2) {
	l.Offset = offset
	l.before.Offset = offset
	l.ticked.Offset = offset
}

// Add adds a sprite, with its middle at (0, 0).
func (l *Layer) Add(picture *Image) Sprite {
	number := l.images.use(picture)
	slot, isNew := l.pool.Take()
	if isNew {
		l.grow(slot)
	}
	*l.data.Positions.Now.Edit(slot) = mgl32.Vec2{}
	*l.data.Shapes.Now.Edit(slot) = tables.Shape{Scale: unscaled}
	*l.data.Appearances.Edit(slot) = tables.Appearance{
		Bits:   number,
		Tint:   color.NRGBA(White),
		Origin: mgl32.Vec2{0.5, 0.5},
	}
	l.resetExtras(slot)
	l.noteShown(slot, picture)
	l.added = append(l.added, uint32(slot))
	if l.scene.clock.ticking {
		l.pool.Added = append(l.pool.Added, uint32(slot))
	} else {
		l.snap(slot)
	}
	l.keepLent(slot)
	if l.audit != nil {
		l.audit.noteAdded(slot)
	}
	return l.handle(slot)
}

// grow makes room for a new slot.
func (l *Layer) grow(slot int) {
	l.playerOf = append(l.playerOf, 0)
	l.data.Positions.Append(mgl32.Vec2{})
	l.data.Shapes.Append(tables.Shape{})
	l.data.Appearances.Append(tables.Appearance{})
	if slot%tables.RemovedPerWord == 0 {
		l.data.Removed.Append(0)
	}
	if l.sizes != nil {
		l.sizes = append(l.sizes, spriteSize{})
		l.data.Scales.Append(unscaled)
	}
	if len(l.data.Carriers.Values) > 0 {
		l.data.Carriers.Append(tables.Carrier{})
	}
	if len(l.data.Data.Values) > 0 {
		l.data.Data.Append(mgl32.Vec4{})
	}
}

// resetExtras clears a slot in the columns that not every layer has.
func (l *Layer) resetExtras(slot int) {
	if l.sizes != nil {
		l.sizes[slot] = spriteSize{}
		*l.data.Scales.Now.Edit(slot) = unscaled
	}
	if len(l.data.Data.Values) > 0 {
		*l.data.Data.Edit(slot) = mgl32.Vec4{}
	}
}

func (l *Layer) handle(slot int) Sprite {
	return Sprite{layer: l, slot: uint32(slot), generation: l.pool.Generation(slot)}
}

// Len returns the number of sprites.
func (l *Layer) Len() int { return len(l.added) - l.removed }

// All yields the sprites in the order of their indices. They may be removed on the way.
func (l *Layer) All() iter.Seq[Sprite] {
	return func(yield func(Sprite) bool) {
		for slot := range l.pool.Len() {
			if l.pool.InUse(slot) && !yield(l.handle(slot)) {
				return
			}
		}
	}
}

// Positions returns every sprite's position by its [Sprite.Index], to move a crowd in one loop.
// Call it in each tick that changes them, and again after an Add. Unused places are ignored.
func (l *Layer) Positions() []mgl32.Vec2 {
	positions := l.data.Positions.Now.EditRange(0, l.pool.Len())
	if !l.positionsAreOut {
		l.positionsAreOut = true
		for _, slot := range l.bonded.members {
			l.handle(int(slot)).forgetPlacement()
		}
	}
	if !l.scene.clock.ticking {
		l.lent = append(l.lent, positions[len(l.lent):]...)
	} else if l.audit != nil {
		l.audit.movedInBulk = true
	}
	return positions
}

// keepLent has a position that the layer itself has set not be taken for a change through Positions.
func (l *Layer) keepLent(slot int) {
	if slot < len(l.lent) {
		l.lent[slot] = l.data.Positions.Now.Values[slot]
	}
}

// takeBackPositions treats what was changed through Positions outside a tick as SetPosition would.
func (l *Layer) takeBackPositions() {
	l.positionsAreOut = false
	lent := l.lent
	l.lent = l.lent[:0]
	positions := l.data.Positions.Now.Values
	for slot, was := range lent {
		if to := positions[slot]; to != was && l.pool.InUse(slot) {
			positions[slot] = was
			l.handle(slot).SetPosition(to)
		}
	}
}

// snap has a sprite be drawn as it is now, with no blending.
func (l *Layer) snap(slot int) {
	l.data.Positions.Snap(slot)
	l.snapShape(slot)
}

func (l *Layer) snapShape(slot int) {
	l.data.Shapes.Snap(slot)
	if l.sizes != nil {
		l.data.Scales.Snap(slot)
	}
}

func (l *Layer) beginTick() {
	l.before = l.place()
	l.glides = true
	l.unsettled = true
	if l.audit != nil || !l.scene.backstage().ShownWhole {
		l.settle()
	}
}

// settle makes the present the past. While ticks are shown whole, that can wait until one is not.
func (l *Layer) settle() {
	if !l.unsettled {
		return
	}
	l.unsettled = false
	l.data.Scales.Settle()
	l.data.Positions.Settle()
	l.data.Shapes.Settle()
}

func (l *Layer) endTick(dt float32) {
	for _, slot := range l.pool.Added {
		l.snap(int(slot))
	}
	for _, slot := range l.pool.Teleported {
		l.snapShape(int(slot))
	}
	l.pool.EndTick()
	l.positionsAreOut = false
	l.ticked = l.place()
	if !l.glides || l.scene.clock.isCut() {
		l.before = l.ticked
	}
	l.disordered = l.disordered || l.SortByY
	l.play(dt)
	if l.scene.clock.ticks%sweepTicks == 0 {
		l.dropUnusedImages()
	}
}
