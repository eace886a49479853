package render

import (
	"image"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/column"
	"github.com/takt-engine/takt/internal/tables"
)

// How many texels spriteforms.glsl reads for each quad.
const (
	glyphTexels = 2
	facetTexels = 5
)

// A mosaicTable holds the glyphs and facets of a layer's images.
type mosaicTable struct {
	texels  column.Column[mgl32.Vec4]
	garbage int // of those, how many belong to none
}

// A mosaicPlace is the part of that which is one image's. It has room to spare, so that a text can
// change without moving, and without a change to the list of quads.
type mosaicPlace struct {
	first, texels int
	room          int     // in quads
	glyphs        []*cell // that it holds
}

// fit gives a place room for that many quads.
func (t *mosaicTable) fit(p *mosaicPlace, quads, texelsEach int) {
	const leastRoom, keptBits = 4, 3
	if quads <= p.room && p.room <= 2*quads+leastRoom {
		return
	}
	t.garbage += p.texels
	p.room = roundUp(quads, max(1<<max(bits.Len(uint(quads))-keptBits, 0), leastRoom))
	p.first = len(t.texels.Values)
	p.texels = p.room * texelsEach
	t.texels.Extend(p.first + p.texels)
	if p.room == 0 {
		p.first = 0 // which is within the table however that shrinks
	}
}

// drop takes back all that a place has.
func (t *mosaicTable) drop(p *mosaicPlace) {
	p.releaseGlyphs()
	t.garbage += p.texels
	*p = mosaicPlace{glyphs: p.glyphs}
}

// isWasteful reports whether it is time to lay all the mosaics out again.
func (t *mosaicTable) isWasteful() bool {
	const few = 4096
	return t.garbage > few+len(t.texels.Values)/2
}

func (p *mosaicPlace) releaseGlyphs() {
	for _, c := range p.glyphs {
		c.holders--
	}
	p.glyphs = p.glyphs[:0]
}

// writeGlyphs puts them in the atlas too.
func (t *mosaicTable) writeGlyphs(a *assets, p *mosaicPlace, glyphs []tables.Glyph) error {
	p.releaseGlyphs()
	texels := t.texels.EditRange(p.first, p.first+p.texels)
	for i := range glyphs {
		g := &glyphs[i]
		c, err := a.cell(g.Bitmap, cellUse{glyph: true})
		if err != nil {
			return err
		}
		c.holders++
		p.glyphs = append(p.glyphs, c)

		box := g.Bitmap.Pixels.Rect.Add(g.Origin)
		texels[i*glyphTexels] = cornerAndSize(box)
		texels[i*glyphTexels+1] = mgl32.Vec4{float32(c.area.Min.X), float32(c.area.Min.Y), float32(g.Ink)}
	}
	return nil
}

func cornerAndSize(r image.Rectangle) mgl32.Vec4 {
	return mgl32.Vec4{float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy())}
}

func (t *mosaicTable) writeFacets(p *mosaicPlace, facets []tables.Facet) {
	texels := t.texels.EditRange(p.first, p.first+p.texels)
	for i := range facets {
		row := (*[facetTexels]mgl32.Vec4)(texels[i*facetTexels:])
		for at := range facets[i] {
			c := &facets[i][at]
			row[at] = mgl32.Vec4{c.Position[0], c.Position[1], c.Outward[0], c.Outward[1]}
			row[facetTexels-1][at] = oneIf(c.Outside)
		}
	}
}
