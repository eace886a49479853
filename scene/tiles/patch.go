package tiles

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

const (
	smallestTile  = 2 // in pixels: where tiles are smaller, one stands for several
	longestStride = 1 << 20
	spareSprites  = 1024 // that are kept hidden, beyond as many as are in use
)

// A filler is a map as its layer knows it.
type filler struct{ tiles *Map }

func (f filler) NewPatch(into *scene.Layer) scene.Patch { return &patch{tiles: f.tiles, layer: into} }

func (f filler) Content() (sum uint64, images []*scene.Image) {
	m := f.tiles
	return uint64(m.content.Int(m.size.X).Int(m.size.Y)), m.images
}

// A patch is the sprites for as much of a map as one view shows.
type patch struct {
	tiles   *Map
	layer   *scene.Layer
	sprites []scene.Sprite
	used    int
	shown   window
}

// A window is what a patch stands for.
type window struct {
	cells   image.Rectangle
	stride  int // how many cells each sprite covers, each way
	changes int // of the map
}

// Fill gives each visible tile a sprite. Its cost is bounded by the view's size, and not the map's.
func (p *patch) Fill(low, high mgl32.Vec2, pixel float32) {
	m := p.tiles
	cellsPerSprite := smallestTile * pixel / min(m.cell[0], m.cell[1])
	stride := int(min(max(math.Ceil(float64(cellsPerSprite)), 1), longestStride))
	inSight := image.Rectangle{
		Min: m.Cell(low).Div(stride).Mul(stride),
		Max: m.Cell(high).Add(image.Pt(1, 1)),
	}
	wanted := window{cells: inSight.Intersect(image.Rectangle{Max: m.size}), stride: stride, changes: m.changes}
	if wanted != p.shown {
		rescaled := wanted.stride != p.shown.stride
		p.shown = wanted
		p.keepOnly(p.place(rescaled))
	}
}

// place puts sprites on the tiles that are shown, and returns how many.
func (p *patch) place(rescaled bool) (used int) {
	m := p.tiles
	cells := p.shown.cells
	stride := p.shown.stride
	scale := mgl32.Vec2{float32(stride), float32(stride)}
	for y := cells.Min.Y; y < cells.Max.Y; y += stride {
		for x := cells.Min.X; x < cells.Max.X; x += stride {
			tile := m.tiles[y*m.size.X+x]
			if tile == Empty {
				continue
			}
			if used == len(p.sprites) {
				p.sprites = append(p.sprites, p.layer.Add(m.images[0]).SetOrigin(mgl32.Vec2{}))
			}
			sprite := p.sprites[used]
			if rescaled || used >= p.used {
				sprite.SetHidden(false).SetScale(scale)
			}
			sprite.SetImage(m.images[tile-1]).SetPosition(m.corner(image.Pt(x, y)))
			used++
		}
	}
	return used
}

// keepOnly hides all but the first few sprites, and removes them if they are very many.
func (p *patch) keepOnly(used int) {
	for _, spare := range p.sprites[used:max(p.used, used)] {
		spare.SetHidden(true)
	}
	p.used = used
	for len(p.sprites) > 2*used+spareSprites {
		last := len(p.sprites) - 1
		p.sprites[last].Remove()
		p.sprites = p.sprites[:last]
	}
}
