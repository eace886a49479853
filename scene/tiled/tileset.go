package tiled

import (
	"cmp"
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
)

// A tileSet is one image that is cut into tiles, or a collection of images.
type tileSet struct {
	name    string
	firstID tiles.Tile    // in the map
	tiles   map[int]*Tile // those of a sheet are made when they are first asked for

	sheet           *scene.Image // nil for a collection
	tileSize        image.Point
	margin, spacing int
	columns, rows   int

	offset      mgl32.Vec2
	alignment   mgl32.Vec2 // the point of a tile object that its position is that of, from {0, 0} to {1, 1}
	fillsCell   bool       // tiles are drawn at the size of the map's cells
	keepsAspect bool       // when they are drawn at another size
}

var alignments = map[string]mgl32.Vec2{
	"topleft": {0, 0}, "top": {0.5, 0}, "topright": {1, 0},
	"left": {0, 0.5}, "center": {0.5, 0.5}, "right": {1, 0.5},
	"bottomleft": {0, 1}, "bottom": {0.5, 1}, "bottomright": {1, 1},
	"unspecified": {0, 1}, "": {0, 1},
}

// tile returns nil if there is none of that number.
func (s *tileSet) tile(number int) *Tile {
	if s.tiles[number] == nil && number >= 0 && number < s.columns*s.rows {
		x := s.margin + number%s.columns*(s.tileSize.X+s.spacing)
		y := s.margin + number/s.columns*(s.tileSize.Y+s.spacing)
		s.add(number, s.sheet.Sub(image.Rect(x, y, x+s.tileSize.X, y+s.tileSize.Y)))
	}
	return s.tiles[number]
}

func (s *tileSet) add(number int, picture *scene.Image) {
	tile := &Tile{Set: s.name, Number: number, Image: picture, set: s}
	if s.firstID != tiles.Empty {
		tile.ID = s.firstID + tiles.Tile(number)
	}
	s.tiles[number] = tile
}

// tileSetOf returns the one that an element is or names, or nil after a failure.
func (l *loader) tileSetOf(e *element) *tileSet {
	if e.text("source") == "" {
		return l.readTileSet(e)
	}
	name := l.find(e, e.text("source"))
	if l.tileSets[name] == nil {
		if root := l.linked(e, name, "tileset"); root != nil {
			l.tileSets[name] = l.readTileSet(root)
		}
	}
	return l.tileSets[name]
}

func (l *loader) readTileSet(e *element) *tileSet {
	s := &tileSet{
		name:        e.text("name"),
		tiles:       map[int]*Tile{},
		sheet:       l.readImage(e.child("image")),
		fillsCell:   e.choice("tilerendersize", "tile", "grid") == "grid",
		keepsAspect: e.choice("fillmode", "stretch", "preserve-aspect-fit") != "stretch",
	}
	var isKnown bool
	s.alignment, isKnown = alignments[e.word("objectalignment")]
	if !isKnown {
		e.refuse("objectalignment", "one such as bottomleft, top or center")
	}
	if offset := e.child("tileoffset"); offset != nil {
		s.offset[0] = float32(offset.integer("x", 0, -maxSide, maxSide))
		s.offset[1] = float32(offset.integer("y", 0, -maxSide, maxSide))
	}
	if s.sheet != nil {
		s.cut(e)
	}

	// An animation may show a tile that comes after it.
	for tile := range e.all("tile") {
		l.readTileImage(tile, s)
	}
	for tile := range e.all("tile") {
		l.readTile(tile, s)
	}
	return s
}

// cut goes by the image as it is, as Tiled does, and not by what the file remembers of it.
func (s *tileSet) cut(e *element) {
	e.need("tilewidth", "tileheight")
	s.tileSize = image.Pt(e.integer("tilewidth", 1, 1, maxSide), e.integer("tileheight", 1, 1, maxSide))
	s.margin = e.integer("margin", 0, 0, maxSide)
	s.spacing = e.integer("spacing", 0, 0, maxSide)
	size := s.sheet.Pixels().Rect.Size()
	s.columns = max(size.X-s.margin+s.spacing, 0) / (s.tileSize.X + s.spacing)
	s.rows = max(size.Y-s.margin+s.spacing, 0) / (s.tileSize.Y + s.spacing)
	if saved := e.integer("columns", 0, 0, maxID); saved != 0 && saved != s.columns {
		e.warn("the tile set %.80q was saved with %d columns, and its image now has %d: let Tiled adjust the tiles",
			s.name, saved, s.columns)
	}
}

// readTileImage adds a tile of a collection.
func (l *loader) readTileImage(e *element, s *tileSet) {
	picture := l.readImage(e.child("image"))
	if picture == nil {
		return
	}
	whole := picture.Pixels().Rect
	corner := image.Pt(e.integer("x", 0, 0, maxSide), e.integer("y", 0, 0, maxSide))
	size := image.Pt(e.integer("width", 0, 0, maxSide), e.integer("height", 0, 0, maxSide))
	size = image.Pt(cmp.Or(size.X, whole.Dx()), cmp.Or(size.Y, whole.Dy()))
	part := image.Rectangle{Min: corner, Max: corner.Add(size)}.Intersect(whole)
	number := e.integer("id", 0, 0, maxTileID)
	if part.Empty() {
		e.warn("the tile %d of %.80q lies outside its image, and is left out", number, s.name)
		return
	}
	if part != whole {
		picture = picture.Sub(part)
	}
	s.add(number, picture)
}

func (l *loader) readTile(e *element, s *tileSet) {
	tile := s.tile(e.integer("id", 0, 0, maxTileID))
	if tile == nil { // a layer that uses it has a warning
		return
	}
	tile.Class = e.class(tile.Class)
	tile.Properties = l.readProperties(e, tile.Properties)
	for animation := range e.all("animation") {
		for frame := range animation.all("frame") {
			readFrame(frame, tile)
		}
	}
	for shapes := range e.all("objectgroup") {
		for shape := range shapes.all("object") {
			l.readCollisionShape(shape, tile)
		}
	}
}

func (l *loader) readCollisionShape(e *element, tile *Tile) {
	if len(tile.Shapes) == maxShapes {
		e.fail("a tile has more than the limit of %d collision shapes", maxShapes)
	}
	shape := l.readObject(e, l.templateOf(e, false), nil)
	l.spendParts(e, len(shape.Points))
	tile.Shapes = append(tile.Shapes, shape)
	if shape.hasExtent() {
		low, high := shape.Bounds()
		tile.boxes = append(tile.boxes, tiles.Box{Low: low, High: high})
	}
}

func readFrame(e *element, tile *Tile) {
	if len(tile.Frames) == maxFrames {
		e.fail("an animation has more than the limit of %d frames", maxFrames)
	}
	number := e.integer("tileid", 0, 0, maxTileID)
	shown := tile.set.tile(number)
	if shown == nil {
		e.warn("an animation in %.80q shows the tile %d, which is not there and is left out", tile.Set, number)
		return
	}
	duration := time.Duration(e.integer("duration", 0, 0, maxID)) * time.Millisecond
	tile.Frames = append(tile.Frames, tiles.Frame{Image: shown.Image, Duration: duration})
}

// class returns what Tiled 1.9 calls an element's class, and the other versions its type.
func (e *element) class(otherwise string) string {
	return cmp.Or(e.text("class"), e.text("type"), otherwise)
}
