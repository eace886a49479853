package typeset

import (
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"
)

// newShaper readies a face for HarfBuzz.
//
// harfbuzz.NewFont sums up the coverage of each lookup and subtable in a filter of three masks, by which it skips them.
// As of go-text 0.3.5 it stops adding ranges once one mask is full, so it skips some that apply: Noto Sans loses
// its Greek and Cyrillic kerning. The coverages are therefore made to look wider while it reads them.
func newShaper(face *font.Face) *harfbuzz.Font {
	w := widening{}
	defer w.undo()
	filler := w.filler()
	for i := range face.GSUB.Lookups {
		lookup := &face.GSUB.Lookups[i]
		for _, subtable := range lookup.Subtables {
			w.widen(subtable.Cov())
		}
		if len(lookup.Subtables) > 1 {
			lookup.Subtables = append(lookup.Subtables, tables.MultipleSubs{Coverage: filler})
		}
	}
	for i := range face.GPOS.Lookups {
		lookup := &face.GPOS.Lookups[i]
		for _, subtable := range lookup.Subtables {
			w.widen(subtable.Cov())
		}
		if len(lookup.Subtables) > 1 {
			lookup.Subtables = append(lookup.Subtables, tables.MarkMarkPos{Mark1Coverage: filler})
		}
	}
	shaper := harfbuzz.NewFont(face)
	shaper.XScale = em
	shaper.YScale = em
	return shaper
}

// A widening is the glyphs that have been changed in coverages, with what each is to be afterwards.
type widening map[*tables.GlyphID]tables.GlyphID

func (w widening) undo() {
	for place, id := range w {
		*place = id
	}
}

// widen has the first range of a coverage span all the others.
func (w widening) widen(coverage tables.Coverage) {
	ranged, _ := coverage.(tables.Coverage2)
	if len(ranged.Ranges) < 2 {
		return
	}
	end := &ranged.Ranges[0].EndGlyphID
	w[end] = *end
	*end = ranged.Ranges[len(ranged.Ranges)-1].EndGlyphID
}

// filler returns a coverage that fills all three masks, and afterwards holds no glyph that a font can have.
func (w widening) filler() tables.Coverage {
	const bitsInMask = 64
	ids := make([]tables.GlyphID, bitsInMask)
	for i := range ids {
		ids[i] = tables.GlyphID(i * (bitsInMask + 1))
		w[&ids[i]] = math.MaxUint16
	}
	return tables.Coverage1{Glyphs: ids}
}
