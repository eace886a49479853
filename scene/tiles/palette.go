package tiles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/scene"
)

// A palette numbers the tiles that a map has held, each in the ways that it has lain.
type palette struct {
	looks   []*look // the first is that of Empty
	indices map[laid]uint32

	// How far any picture or solid box juts out of its cell: Low is zero or less, and High zero or more.
	drawnReach, solidReach Box

	images      []*scene.Image // of the looks
	givenImages []*scene.Image // to New, all of which count in the checksum
}

// A laid is a tile as it lies in a cell.
type laid struct {
	tile Tile
	flip Flip
}

func (l laid) digest(at int) digest.Digest {
	if l.tile == Empty {
		return 0
	}
	return (digest.Digest(l.flip)<<32 | digest.Digest(l.tile)).Int(at)
}

// A look is a tile as it lies, worked out. Its points are from the top left of its cell.
type look struct {
	laid
	kind   *Kind // nil if there is nothing to draw
	corner mgl32.Vec2
	size   mgl32.Vec2 // before it is turned
	solids []Box

	picture *scene.Image // that it shows at that time
	scale   mgl32.Vec2
	time    float64
}

func newPalette() palette { return palette{looks: []*look{{}}, indices: map[laid]uint32{}} }

// indexOf returns a tile's place among the looks, which it is given if it has a kind.
func (p *palette) indexOf(what laid, layout *Layout) (index uint32, isKnown bool) {
	if what.tile == Empty {
		return 0, true
	}
	index, isKnown = p.indices[what]
	if isKnown {
		return index, true
	}
	described := p.describe(what, layout)
	if described.kind == nil {
		return 0, false
	}
	index = uint32(len(p.looks))
	p.looks = append(p.looks, described)
	p.indices[what] = index
	return index, true
}

// describeAll works the looks out anew. They keep their places.
func (p *palette) describeAll(layout *Layout) {
	*p = palette{looks: p.looks, indices: p.indices}
	for _, old := range p.looks[1:] {
		*old = *p.describe(old.laid, layout)
	}
}

func (p *palette) describe(what laid, layout *Layout) *look {
	kind := layout.Kind(what.tile)
	if kind == nil || kind.Image == nil {
		return &look{laid: what}
	}
	l := &look{laid: what, kind: kind, size: kind.size()}
	l.show(kind.ImageAt(0))
	drawn := Box{High: l.size}.Flipped(what.flip, l.size)
	l.corner = kind.Offset.Add(mgl32.Vec2{0, layout.CellSize[1] - drawn.High[1]})
	p.drawnReach.cover(drawn.Moved(l.corner), layout.CellSize)
	for _, box := range kind.Boxes {
		solid := box.Flipped(what.flip, l.size).Moved(l.corner)
		l.solids = append(l.solids, solid)
		p.solidReach.cover(solid, layout.CellSize)
	}
	p.images = append(p.images, kind.Image)
	return l
}

// cover widens a reach for a box in a cell of that size.
func (b *Box) cover(box Box, cell mgl32.Vec2) {
	for axis := range cell {
		b.Low[axis] = min(b.Low[axis], box.Low[axis])
		b.High[axis] = max(b.High[axis], box.High[axis]-cell[axis])
	}
}

// advance has an animated look show the frame of that time.
func (l *look) advance(time float64) {
	if time != l.time {
		l.time = time
		l.show(l.kind.ImageAt(time))
	}
}

func (l *look) show(picture *scene.Image) {
	size := picture.Size()
	l.picture = picture
	l.scale = mgl32.Vec2{l.size[0] / size[0], l.size[1] / size[1]}
}

// pose flips and turns a sprite, and has its position be the top left corner of what is then drawn.
func (f Flip) pose(sprite scene.Sprite) {
	mirrorX, mirrorY := f&FlipX != 0, f&FlipY != 0 // of the image
	if f&FlipDiagonal == 0 {
		sprite.SetRotation(0).SetFlip(mirrorX, mirrorY)
	} else { // swapping x and y is mirroring y, and then a quarter turn
		mirrorX, mirrorY = mirrorY, mirrorX
		sprite.SetRotation(math.Pi/2).SetFlip(mirrorX, !mirrorY)
	}
	var origin mgl32.Vec2
	if mirrorX {
		origin[0] = 1
	}
	if mirrorY {
		origin[1] = 1
	}
	sprite.SetOrigin(origin)
}
