package scene

import (
	"image"
	"iter"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/radix"
)

// A Layer holds sprites. They are drawn by rising Z and then in the order added, in as few calls
// as can be, whatever images they use.
type Layer struct {
	Order    int        // layers are drawn by rising Order, and then in the order added
	Parallax mgl32.Vec2 // how much of the camera's scrolling it follows: {1, 1} unless changed
	Hidden   bool
	SortByY  bool    // draws sprites of equal Z from the top down
	Shader   *Shader // nil for the built-in one

	// Fill, if set, is called before each frame with the corners of what the frame shows of the
	// layer and the size of one screen pixel. It is for content that is made on demand.
	Fill func(low, high mgl32.Vec2, pixel float32)
	// FillContent stands for what Fill makes in the scene's checksum: it returns a number that
	// changes whenever that does, and the images that it is made of.
	FillContent func() (sum uint64, images []*Image)

	scene       *Scene
	data        SpriteData
	generations []uint32 // of each slot; odd while it holds a sprite
	free        []uint32
	added       []uint32 // the slots in the order added, with those removed but not yet freed
	removed     int
	ticks       int
	fresh       []uint32     // to be drawn without blending after this tick
	teleported  []uint32     // the same, but for their positions
	lent        []mgl32.Vec2 // the positions as they were when Positions was called outside a tick
	images      imageTable
	players     []player
	playerOf    []int32     // by slot, counted from 1
	audit       *layerAudit // nil unless the scene has an audit

	usesZ, wasByY bool
	disordered    bool // data.Order is more than a few additions away from being right
	sorter        radix.Sorter
}

func newLayer(s *Scene) *Layer {
	l := &Layer{Parallax: mgl32.Vec2{1, 1}, scene: s, data: SpriteData{identity: newIdentity()}}
	if s.audit != nil {
		l.audit = newLayerAudit(l)
	}
	return l
}

// AddLayer adds a layer under Camera2D. That of [Scene.World] has order 0.
func (s *Scene) AddLayer(order int) *Layer {
	l := newLayer(s)
	l.Order, s.layers = order, append(s.layers, l)
	return l
}

// Remove takes the layer out of its scene.
func (l *Layer) Remove() {
	l.scene.layers = slices.DeleteFunc(l.scene.layers, func(other *Layer) bool { return other == l })
}

// Add adds a sprite, with its middle at (0, 0).
func (l *Layer) Add(picture *Image) Sprite {
	d, look := &l.data, Look{Image: l.images.use(picture), Tint: White, Origin: mgl32.Vec2{0.5, 0.5}}
	slot := uint32(len(l.generations))
	if last := len(l.free) - 1; last >= 0 {
		slot, l.free = l.free[last], l.free[:last]
		*d.Positions.Now.Edit(int(slot)), *d.Shapes.Now.Edit(int(slot)), *d.Looks.Edit(int(slot)) = mgl32.Vec2{}, plainShape, look
	} else {
		l.generations, l.playerOf = append(l.generations, 0), append(l.playerOf, 0)
		d.Positions.Append(mgl32.Vec2{})
		d.Shapes.Append(plainShape)
		if d.Looks.Append(look); slot%32 == 0 {
			d.Removed.Append(0)
		}
	}
	l.generations[slot]++
	l.added = append(l.added, slot)
	l.snap(slot)
	l.keepLent(slot)
	if l.audit != nil {
		l.audit.noteAdded(slot)
	}
	return Sprite{l, slot, l.generations[slot]}
}

var plainShape = Shape{Scale: mgl32.Vec2{1, 1}}

// The images behind shapes.
var (
	square = NewImage(&image.Gray{Pix: []uint8{255}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)})
	disc   = &Image{identity: newIdentity(), bitmap: square.bitmap, round: true}
)

// AddRect adds a rectangle with its top left corner at position. Its scale is its size.
func (l *Layer) AddRect(position, size mgl32.Vec2, color Color) Sprite {
	return l.Add(square).SetOrigin(mgl32.Vec2{}).SetPosition(position).SetScale(size).SetColor(color)
}

// AddCircle adds a disc that is smooth at any size. Its scale is its width and height.
func (l *Layer) AddCircle(center mgl32.Vec2, radius float32, color Color) Sprite {
	return l.Add(disc).SetPosition(center).SetScale(mgl32.Vec2{2 * radius, 2 * radius}).SetColor(color)
}

// AddLine adds a line. Move it with [Sprite.SetLine].
func (l *Layer) AddLine(from, to mgl32.Vec2, width float32, color Color) Sprite {
	return l.Add(square).SetLine(from, to, width).SetColor(color)
}

// Len returns the number of sprites.
func (l *Layer) Len() int { return len(l.added) - l.removed }

// All yields the sprites in the order of their indices. They may be removed on the way.
func (l *Layer) All() iter.Seq[Sprite] {
	return func(yield func(Sprite) bool) {
		for slot := range l.generations {
			if generation := l.generations[slot]; generation%2 == 1 && !yield(Sprite{l, uint32(slot), generation}) {
				return
			}
		}
	}
}

// Positions returns every sprite's position by its [Sprite.Index], to move a crowd in one loop.
// Call it in each tick that changes them, and again after an Add. Unused places are ignored.
func (l *Layer) Positions() []mgl32.Vec2 {
	positions := l.data.Positions.Now.EditRange(0, len(l.generations))
	if !l.scene.ticking {
		l.lent = append(l.lent, positions[len(l.lent):]...)
	} else if l.audit != nil {
		l.audit.movedInBulk = true
	}
	return positions
}

// keepLent has a position that the layer itself has set not be taken for a change through Positions.
func (l *Layer) keepLent(slot uint32) {
	if int(slot) < len(l.lent) {
		l.lent[slot] = l.data.Positions.Now.Values[slot]
	}
}

// takeBackPositions treats what was changed through Positions outside a tick as SetPosition would.
func (l *Layer) takeBackPositions() {
	lent, positions := l.lent, l.data.Positions.Now.Values
	l.lent = l.lent[:0]
	for slot, was := range lent {
		sprite := Sprite{l, uint32(slot), l.generations[slot]}
		if to := positions[slot]; to != was && sprite.generation%2 == 1 {
			positions[slot] = was
			sprite.SetPosition(to)
		}
	}
}

func (l *Layer) snap(slot uint32) {
	if l.scene.ticking {
		l.fresh = append(l.fresh, slot)
		return
	}
	l.data.Positions.Snap(int(slot))
	l.data.Shapes.Snap(int(slot))
}

func (l *Layer) beginTick() {
	l.data.Positions.Settle()
	l.data.Shapes.Settle()
}

func (l *Layer) endTick(dt float32) {
	for _, slot := range l.fresh {
		l.data.Positions.Snap(int(slot))
		l.data.Shapes.Snap(int(slot))
	}
	for _, slot := range l.teleported {
		l.data.Shapes.Snap(int(slot))
	}
	l.fresh, l.teleported, l.disordered = l.fresh[:0], l.teleported[:0], l.disordered || l.SortByY
	l.play(dt)
	if l.ticks++; l.ticks%sweepTicks == 0 {
		l.letGo()
	}
}

// freeRemoved closes the gaps in the order. Until then a removed sprite is merely marked, which
// makes removal cost the same however many there are.
func (l *Layer) freeRemoved() {
	if l.removed == 0 {
		return
	}
	kept, removed := l.added[:0], l.data.Removed.EditRange(0, len(l.data.Removed.Values))
	for _, slot := range l.added {
		if removed[slot/32]>>(slot%32)&1 == 0 {
			kept = append(kept, slot)
		}
	}
	for word, set := range removed {
		for ; set != 0; set &= set - 1 {
			l.images.drop(l.data.Looks.Values[32*word+bits.TrailingZeros32(set)].Image & imageMask)
		}
	}
	clear(removed)
	// The lowest are used first, so that what a tick adds lies close together and is one small upload.
	l.free = l.free[:0]
	for slot, generation := range slices.Backward(l.generations) {
		if generation%2 == 0 {
			l.free = append(l.free, uint32(slot))
		}
	}
	l.added, l.removed, l.disordered = kept, 0, true
}

// letGo forgets the images that no sprite shows any more.
func (l *Layer) letGo() {
	if l.freeRemoved(); l.images.idle > 0 {
		l.images.sweep()
	}
}

// arrange brings the order of drawing up to date.
func (l *Layer) arrange() {
	d := &l.data
	l.takeBackPositions()
	order, sorted := &d.Order, l.usesZ || l.SortByY
	stale := l.disordered || l.SortByY != l.wasByY || sorted && len(order.Values) != len(l.added)
	if stale {
		order.Truncate(min(len(order.Values), len(l.added)))
		copy(order.EditRange(0, len(order.Values)), l.added)
	}
	for _, slot := range l.added[len(order.Values):] {
		order.Append(slot)
	}
	if stale && l.SortByY {
		l.sorter.Sort(order.Values, func(slot uint32) float32 { return d.Positions.Now.Values[slot][1] })
	}
	if stale && l.usesZ {
		l.sorter.Sort(order.Values, func(slot uint32) float32 { return d.Shapes.Now.Values[slot].Z })
	}
	l.disordered, l.wasByY = false, l.SortByY
}
