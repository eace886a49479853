package tiled

import (
	"cmp"
	"maps"
	"slices"
	"sort"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
)

// A Tile is one of a tile set.
type Tile struct {
	ID     tiles.Tile // by which the map's cells know it; Empty if only a template has its set
	Set    string     // the name of that
	Number int        // in its set, which Tiled shows as its ID

	Class      string
	Properties Properties
	Image      *scene.Image
	Frames     []tiles.Frame // of its animation, if it has one
	Shapes     []*Object     // from Tiled's collision editor, measured from its top left

	set   *tileSet
	boxes []tiles.Box // around those of the shapes that are more than a mark
}

// Tile returns the one that a cell holds, or nil if that is Empty or in no tile set.
func (m *Map) Tile(id tiles.Tile) *Tile { return m.tileSets.tile(id) }

// TileIn returns a tile by its number in the tile set of that name, or nil.
func (m *Map) TileIn(set string, number int) *Tile {
	for _, used := range m.tileSets {
		if used.name == set {
			return used.tile(number)
		}
	}
	return nil
}

// TileOfClass returns the first tile that has that class, or nil.
func (m *Map) TileOfClass(class string) *Tile {
	for _, used := range m.tileSets {
		for _, number := range slices.Sorted(maps.Keys(used.tiles)) {
			if tile := used.tiles[number]; tile.Class == class && class != "" {
				return tile
			}
		}
	}
	return nil
}

// tileSets are those of a map or a template, by rising first ID.
type tileSets []usedSet

type usedSet struct {
	*tileSet
	first tiles.Tile
}

func (l *loader) readTileSets(parent *element) (sets tileSets) {
	for e := range parent.all("tileset") {
		first := tiles.Tile(e.integer("firstgid", 1, 1, maxTileID))
		if set := l.tileSetOf(e); set != nil {
			sets = append(sets, usedSet{tileSet: set, first: first})
		}
	}
	slices.SortStableFunc(sets, func(a, b usedSet) int { return cmp.Compare(a.first, b.first) })
	return sets
}

// number gives the tiles the IDs that they have in these sets.
func (sets tileSets) number() {
	for _, used := range sets {
		if used.firstID != tiles.Empty { // it is there twice
			continue
		}
		used.firstID = used.first
		for number, tile := range used.tiles {
			tile.ID = used.first + tiles.Tile(number)
		}
	}
}

// locate returns the set in whose range an ID lies, or nil, and the number that it has there.
func (sets tileSets) locate(id tiles.Tile) (set *tileSet, number int) {
	after := sort.Search(len(sets), func(i int) bool { return sets[i].first > id })
	if after == 0 || id > maxTileID {
		return nil, 0
	}
	return sets[after-1].tileSet, int(id - sets[after-1].first)
}

func (sets tileSets) tile(id tiles.Tile) *Tile {
	set, number := sets.locate(id)
	if set == nil {
		return nil
	}
	return set.tile(number)
}
