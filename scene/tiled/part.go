package tiled

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
)

// A part is one layer of a level.
type part struct {
	level    *Level
	source   *Layer
	layer    *scene.Layer
	settings settings   // that the map last gave that
	tiles    *tiles.Map // of a tile or an image layer

	shown    []*shownObject
	deleted  []*shownObject // by a reload
	byObject map[*Object]*shownObject
	animated []*shownObject

	solidity solidity
	walls    []wall
}

// settings is what a map says of a scene's layer.
type settings struct {
	order            int
	offset, parallax mgl32.Vec2
	color            scene.Color
	hidden, sortByY  bool
}

// standsFor reports whether a layer of a reloaded map is the part's own.
func (p *part) standsFor(source *Layer) bool {
	return source.Kind == p.source.Kind && source.ID == p.source.ID && (source.ID != 0 || source.Name == p.source.Name)
}

// update has the part show a layer, or another version of it.
func (p *part) update(source *Layer, order int) {
	old := p.source
	p.source = source
	if old == nil {
		old = &Layer{}
		p.layer = p.level.scene.AddLayer(0)
		p.layer.Centered = true
		p.settings = settings{parallax: p.layer.Parallax, color: p.layer.Color}
	}
	p.updateSettings(order)
	p.solidity = p.level.options.solidityOf(source)
	switch source.Kind {
	case TileLayer:
		p.updateTiles(old)
	case ImageLayer:
		p.updateImage()
	case ObjectLayer:
		p.updateObjects(source.Objects)
		p.findWalls()
	}
}

// hide puts away a part whose layer is deleted, until update brings it back.
func (p *part) hide() {
	p.layer.Hidden = true
	p.settings.hidden = true
	p.updateObjects(nil)
}

func (p *part) updateSettings(order int) {
	source := p.source
	now := settings{
		order:    order,
		offset:   times(source.Parallax.Sub(mgl32.Vec2{1, 1}), p.level.Map.parallaxOrigin),
		parallax: source.Parallax,
		color:    source.Color,
		hidden:   source.Hidden,
		sortByY:  source.sortByY,
	}
	if source.Kind != ObjectLayer { // whose sprites are where its objects are, so with the offset
		now.offset = now.offset.Add(source.Offset)
	}
	was := p.settings
	follow(&p.layer.Order, was.order, now.order)
	follow(&p.layer.Offset, was.offset, now.offset)
	follow(&p.layer.Parallax, was.parallax, now.parallax)
	follow(&p.layer.Color, was.color, now.color)
	follow(&p.layer.Hidden, was.hidden, now.hidden)
	follow(&p.layer.SortByY, was.sortByY, now.sortByY)
	p.settings = now
}

// follow leaves a field as the game has set it, unless the file has changed.
func follow[T comparable](field *T, was, now T) {
	if was != now {
		*field = now
	}
}

func (p *part) setLayout(layout tiles.Layout) {
	if p.tiles == nil {
		p.tiles = tiles.FromLayout(p.layer, layout)
		p.tiles.Solid = p.isSolid
	}
	p.tiles.SetLayout(layout)
}

func (p *part) updateTiles(old *Layer) {
	m := p.level.Map
	cells := &p.source.cells
	for cell := range old.cells.All() {
		if cells.At(cell) == 0 && cell.In(p.tiles.Layout().Cells) {
			p.tiles.Set(cell, tiles.Empty)
		}
	}
	layout := tiles.Layout{
		Cells:      m.Cells,
		CellSize:   m.CellSize,
		Kind:       func(id tiles.Tile) *tiles.Kind { return p.level.kindOf(m.Tile(id)) },
		Endless:    m.Infinite,
		FromRight:  m.fromRight,
		FromBottom: m.fromBottom,
	}
	if m.Infinite && p.tiles != nil { // the game may have built on
		layout.Cells = layout.Cells.Union(p.tiles.Layout().Cells)
	}
	p.setLayout(layout)
	for cell, value := range cells.All() {
		if value == old.cells.At(cell) {
			continue
		}
		p.tiles.Set(cell, gid(value).tile())
		if flip := gid(value).flip(); flip != 0 {
			p.tiles.SetFlip(cell, flip)
		}
	}
}

// updateImage shows an image layer as a map of one cell.
func (p *part) updateImage() {
	layout := tiles.Layout{
		Cells:    image.Rect(0, 0, 1, 1),
		CellSize: p.level.Map.CellSize,
		Kind:     func(tiles.Tile) *tiles.Kind { return nil },
		RepeatX:  p.source.repeatX,
		RepeatY:  p.source.repeatY,
	}
	picture := p.source.picture
	if picture == nil {
		p.setLayout(layout)
		return
	}
	kind := &tiles.Kind{Image: picture.WithFilter(p.level.options.Filter)}
	layout.CellSize = picture.Size()
	layout.Kind = func(tiles.Tile) *tiles.Kind { return kind }
	p.setLayout(layout)
	p.tiles.Set(image.Point{}, 1)
}
