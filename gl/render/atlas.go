package render

import (
	"errors"
	"image"
	"slices"

	"github.com/takt-engine/takt/internal/tables"
)

// A picture of more pixels has a page to itself. The limit is higher for a sheet, whose parts mix with others.
const (
	largestShared      = 1024 * 1024
	largestSharedSheet = 4096 * 4096
	longestShared      = lastPageSide * 3 / 4

	tallestForPictures = lastPageSide * 7 / 8 // the rest is kept for glyphs, which must all be on the first page
)

// An atlas packs pictures into few textures, so that sprites of many images are drawn in one call.
type atlas struct {
	cells   map[tables.ID]*cell // by bitmap
	pages   []*page             // that are shared
	frame   int
	housed  int // texels, since idle cells were last turned out
	scratch []byte
}

// A cell is where a bitmap is. All the images that are parts of that read it there.
type cell struct {
	id      tables.ID
	page    *page // nil while it has no place
	area    image.Rectangle
	version int // of the bitmap
	mipmaps bool
	glyph   bool

	usedIn  int  // the last frame to show it as an image
	holders int  // glyphs in mosaics that show it
	evicted bool // it has lost its place for being idle
	kept    bool // it does not: it was preloaded, or has come back
}

// A cellUse is what a cell is wanted for.
type cellUse struct{ glyph, mipmaps bool }

// cell returns where a bitmap is on the GPU, after bringing that up to date.
func (a *assets) cell(source *tables.Bitmap, use cellUse) (*cell, error) {
	c := a.atlas.cells[source.ID]
	if c == nil {
		c = &cell{id: source.ID, glyph: use.glyph}
		a.atlas.cells[source.ID] = c
		own(a, source, source.ID, c)
	}
	c.usedIn = a.atlas.frame
	if c.holds(source) && (c.mipmaps || !use.mipmaps) {
		return c, nil
	}
	if err := a.checkSize(source.Pixels.Rect.Size()); err != nil {
		return nil, err
	}
	return c, a.atlas.update(c, source, use)
}

// holds reports whether the cell has the bitmap as that is now.
func (c *cell) holds(source *tables.Bitmap) bool { return c.page != nil && c.version == source.Version }

func (c *cell) free(a *assets) {
	a.atlas.vacate(c)
	delete(a.atlas.cells, c.id)
}

func (a *atlas) update(c *cell, source *tables.Bitmap, use cellUse) error {
	gainsMipmaps := use.mipmaps && !c.mipmaps
	c.mipmaps = c.mipmaps || use.mipmaps
	whole := source.Pixels.Rect
	isMoved := c.page == nil || c.area.Size() != whole.Size()
	if isMoved {
		a.vacate(c)
		if err := a.house(c, source, use); err != nil {
			return err
		}
	}
	if c.mipmaps {
		if err := c.page.addMipmaps(); err != nil {
			return err
		}
	}

	if isMoved || gainsMipmaps {
		a.write(c, source.Pixels, whole)
	} else {
		for changed := range source.Changes(c.version) {
			a.write(c, source.Pixels, changed)
		}
	}
	c.version = source.Version
	return nil
}

func (a *atlas) house(c *cell, source *tables.Bitmap, use cellUse) error {
	size := source.Pixels.Rect.Size()
	c.kept = c.kept || c.evicted && !use.glyph
	largest := largestShared
	if source.IsSheet.Load() || use.glyph {
		largest = largestSharedSheet
	}
	if size.X*size.Y > largest || max(size.X, size.Y) > longestShared {
		c.page = &page{texture: newPageTexture(size, c.mipmaps)}
		c.area = image.Rectangle{Max: size}
		return nil
	}

	a.housed += size.X * size.Y
	for i := 0; c.page == nil; i++ {
		if i == len(a.pages) {
			a.pages = append(a.pages, newSharedPage())
		}
		if i > 0 && use.glyph {
			return errors.New("the text in sight needs more glyphs than a texture holds: use fewer sizes of it")
		}
		a.houseOn(a.pages[i], c, size, use)
	}
	return nil
}

// houseOn leaves the cell with no page if there is no room.
func (a *atlas) houseOn(p *page, c *cell, size image.Point, use cellUse) {
	const sweepsForAPage = 16 // at most, while it fills up
	tallest := tallestForPictures
	if use.glyph {
		tallest = lastPageSide
	}
	area, found := p.take(size, tallest)
	if whole := p.texture.Size(); !found && a.housed*sweepsForAPage > whole.X*whole.Y {
		a.evictIdle()
		area, found = p.take(size, tallest)
	}
	for !found && p.grow(size, tallest) {
		area, found = p.take(size, tallest)
	}
	if !found && use.glyph { // it has no other page to go to
		a.evictIdle()
		a.evictReleasedGlyphs()
		area, found = p.take(size, tallest)
	}
	if found {
		c.page = p
		c.area = area
	}
}

// evictIdle takes back the rooms of what is no longer drawn, without waiting for the collector.
func (a *atlas) evictIdle() {
	a.housed = 0
	for _, c := range a.cells {
		isIdle := c.holders == 0 && c.usedIn < a.frame-1
		if isIdle && !c.kept && c.page != nil && c.page.shared {
			a.vacate(c)
			c.evicted = true
		}
	}
}

// evictReleasedGlyphs also takes the rooms of those that the last frame showed. A text that changes size would else
// need room for two sizes.
func (a *atlas) evictReleasedGlyphs() {
	for _, c := range a.cells {
		if c.glyph && c.holders == 0 && c.usedIn < a.frame {
			a.vacate(c)
		}
	}
}

func (a *atlas) vacate(c *cell) {
	switch {
	case c.page == nil:
	case c.page.shared:
		c.page.giveBack(c.area)
	default:
		c.page.texture.Delete()
	}
	c.page = nil
}

// dropEmptyPages frees them.
func (a *atlas) dropEmptyPages() {
	a.pages = slices.DeleteFunc(a.pages, func(p *page) bool {
		isEmpty := p.rooms.bottom() == 0
		if isEmpty {
			p.texture.Delete()
		}
		return isEmpty
	})
}
