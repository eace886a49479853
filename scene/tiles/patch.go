package tiles

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/internal/grid"
)

const (
	smallestTile = 2       // in pixels: where tiles are smaller, one stands for several
	mostVisits   = 1 << 22 // to cells, for one view: more than a screen of 4K has of the smallest tiles
	spareSprites = 1024    // that are kept hidden, beyond as many as are in use
)

// A filler is a map as its layer knows it.
type filler struct{ tiles *Map }

func (f filler) NewPatch(into *scene.Layer) scene.Patch { return &patch{tiles: f.tiles, layer: into} }

func (f filler) Content() (sum uint64, images []*scene.Image) {
	m := f.tiles
	images = m.givenImages
	if images == nil {
		images = m.images
	}
	size := m.layout.Cells.Size()
	return uint64(m.content.Int(size.X).Int(size.Y)), images
}

// A patch is the sprites for as much of a map as one view shows.
type patch struct {
	tiles    *Map
	layer    *scene.Layer
	pieces   []piece
	used     int
	animated []int // which of the pieces
	shown    window
}

// A piece is a sprite, with what was last set of it.
type piece struct {
	sprite scene.Sprite
	look   *look
	flip   Flip
	scale  mgl32.Vec2
}

// A window is what a patch stands for.
type window struct {
	cells   image.Rectangle
	stride  image.Point // how many cells each sprite covers, each way
	changes int         // of the map
}

// Fill gives each visible tile a sprite. Its cost is bounded by the view's size, and not the map's.
func (p *patch) Fill(sight scene.Sight) {
	wanted := p.tiles.windowOn(sight)
	if wanted != p.shown {
		p.shown = wanted
		p.keepOnly(p.place())
	}
	for _, index := range p.animated {
		piece := &p.pieces[index]
		piece.look.advance(sight.Time)
		if piece.sprite.Image() != piece.look.picture {
			piece.show(p.shown.stride)
		}
	}
}

func (m *Map) windowOn(sight scene.Sight) window {
	drawn := m.layout.Cells
	if m.layout.RepeatX && !drawn.Empty() {
		drawn.Min.X, drawn.Max.X = grid.Plane.Min.X, grid.Plane.Max.X
	}
	if m.layout.RepeatY && !drawn.Empty() {
		drawn.Min.Y, drawn.Max.Y = grid.Plane.Min.Y, grid.Plane.Max.Y
	}
	cells := m.cellsNear(Box{Low: sight.Low, High: sight.High}, m.drawnReach).Intersect(drawn)
	if cells.Empty() {
		return window{}
	}

	stride := image.Point{
		X: strideFor(sight.Pixel/m.layout.CellSize[0], drawn.Dx()),
		Y: strideFor(sight.Pixel/m.layout.CellSize[1], drawn.Dy()),
	}
	for (cells.Dx()/stride.X+1)*(cells.Dy()/stride.Y+1) > mostVisits {
		stride = stride.Mul(2)
	}
	// The same cells stand for their neighbours however the view scrolls.
	cells.Min.X -= (cells.Min.X - drawn.Min.X) % stride.X
	cells.Min.Y -= (cells.Min.Y - drawn.Min.Y) % stride.Y
	return window{cells: cells, stride: stride, changes: m.changes}
}

// strideFor returns for how many lines one stands, in a map that has that many.
func strideFor(cellsPerPixel float32, lines int) int {
	stride := math.Ceil(float64(smallestTile * cellsPerPixel))
	if stride > 1 {
		return int(min(stride, float64(lines)))
	}
	return 1
}

// place puts sprites on the tiles that are shown, and returns how many.
func (p *patch) place() (used int) {
	p.animated = p.animated[:0]
	cells := p.shown.cells
	if cells.Empty() {
		return 0
	}
	m := p.tiles
	stride := p.shown.stride
	firstX, stepX, columns := walk(cells.Min.X, cells.Max.X, stride.X, m.layout.FromRight)
	firstY, stepY, rows := walk(cells.Min.Y, cells.Max.Y, stride.Y, m.layout.FromBottom)
	repeats := m.layout.RepeatX || m.layout.RepeatY
	reader := grid.Reader{Grid: &m.cells}
	for row := range rows {
		for column := range columns {
			cell := image.Pt(firstX+column*stepX, firstY+row*stepY)
			source := cell
			if repeats {
				source = cell.Mod(m.layout.Cells)
			}
			if here := m.looks[reader.At(source)]; here.kind != nil {
				p.lay(used, here, m.corner(cell))
				used++
			}
		}
	}
	return used
}

// walk returns how to go through the lines from low to below high.
func walk(low, high, stride int, backwards bool) (first, step, count int) {
	count = (high - low + stride - 1) / stride
	if backwards {
		return low + (count-1)*stride, -stride, count
	}
	return low, stride, count
}

// lay has one of the pieces show a tile in the cell with that corner.
func (p *patch) lay(index int, tile *look, corner mgl32.Vec2) {
	if index == len(p.pieces) {
		p.pieces = append(p.pieces, piece{sprite: p.layer.Add(tile.picture).SetOrigin(mgl32.Vec2{})})
	}
	piece := &p.pieces[index]
	if index >= p.used {
		piece.sprite.SetHidden(false)
	}
	if piece.flip != tile.flip {
		piece.flip = tile.flip
		tile.flip.pose(piece.sprite)
	}
	piece.look = tile
	piece.show(p.shown.stride)
	piece.sprite.SetPosition(corner.Add(tile.corner))
	if len(tile.kind.Frames) > 0 {
		p.animated = append(p.animated, index)
	}
}

func (p *piece) show(stride image.Point) {
	p.sprite.SetImage(p.look.picture)
	if p.flip&FlipDiagonal != 0 {
		stride = image.Pt(stride.Y, stride.X)
	}
	scale := mgl32.Vec2{p.look.scale[0] * float32(stride.X), p.look.scale[1] * float32(stride.Y)}
	if scale != p.scale {
		p.scale = scale
		p.sprite.SetScale(scale)
	}
}

// keepOnly hides all but the first few sprites, and removes them if they are very many.
func (p *patch) keepOnly(used int) {
	for _, spare := range p.pieces[used:max(p.used, used)] {
		spare.sprite.SetHidden(true)
	}
	p.used = used
	for len(p.pieces) > 2*used+spareSprites {
		last := len(p.pieces) - 1
		p.pieces[last].sprite.Remove()
		p.pieces = p.pieces[:last]
	}
}
