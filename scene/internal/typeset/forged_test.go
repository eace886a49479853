package typeset

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/takt-engine/takt/rigs/fonts"
)

// A forge makes up lookups over a few glyphs, so that they feed and hinder each other as those of few real fonts do.
type forge struct {
	*rand.Rand
	ids []tables.GlyphID
}

func (f forge) id() tables.GlyphID { return f.ids[f.IntN(len(f.ids))] }

func (f forge) some(most int) []tables.GlyphID { return several(f.IntN(most+1), f.id) }

func several[T any](count int, one func() T) (all []T) {
	for range count {
		all = append(all, one())
	}
	return all
}

func (f forge) coverage() tables.Coverage {
	ids := append(f.some(1), f.id())
	slices.Sort(ids)
	return tables.Coverage1{Glyphs: slices.Compact(ids)}
}

func (f forge) ligatureSet() tables.LigatureSet {
	ligature := func() tables.Ligature { return tables.Ligature{LigatureGlyph: f.id(), ComponentGlyphIDs: f.some(2)} }
	return tables.LigatureSet{Ligatures: several(1+f.IntN(2), ligature)}
}

// subtable makes one of a kind. A contextual one calls lookup 0.
func (f forge) subtable(kind int) tables.GSUBLookup {
	covered := f.coverage()
	switch kind {
	case 0:
		substitutes := several(covered.Len(), f.id)
		return tables.SingleSubs{Data: tables.SingleSubstData2{Coverage: covered, SubstituteGlyphIDs: substitutes}}
	case 1, 2, 3:
		return tables.LigatureSubs{Coverage: covered, LigatureSets: several(covered.Len(), f.ligatureSet)}
	case 4:
		sequence := func() tables.Sequence { return tables.Sequence{SubstituteGlyphIDs: f.some(2)} }
		return tables.MultipleSubs{Coverage: covered, Sequences: several(covered.Len(), sequence)}
	case 6:
		subtable, _, _ := tables.ParseContextualSubs(f.context(false))
		return subtable
	case 7:
		subtable, _, _ := tables.ParseChainedContextualSubs(f.context(true))
		return subtable
	case 5:
		return tables.ContextualSubs{Data: tables.ContextualSubs3{
			Coverages:        several(2+f.IntN(2), f.coverage),
			SeqLookupRecords: make([]tables.SequenceLookupRecord, f.IntN(2)),
		}}
	}
	return tables.ChainedContextualSubs{Data: tables.ChainedContextualSubs3{
		BacktrackCoverages: several(f.IntN(3), f.coverage),
		InputCoverages:     several(1+f.IntN(2), f.coverage),
		LookaheadCoverages: several(f.IntN(2), f.coverage),
		SeqLookupRecords:   make([]tables.SequenceLookupRecord, f.IntN(2)),
	}}
}

// context returns the bytes of a contextual subtable with one rule, of glyphs or of classes, that calls lookup 0.
func (f forge) context(isChained bool) []byte {
	value := func() int { return int(f.id()) }
	covered := fonts.Words(1, 1, value())
	byClass := f.IntN(2) == 0
	if byClass {
		value = func() int { return f.IntN(2) }
	}
	counted := func(count int) []byte { return fonts.Words(append([]int{count}, several(count, value)...)...) }
	rule := fonts.Words(2, 1, value(), 0, 0)
	if isChained {
		rule = slices.Concat(counted(f.IntN(3)), fonts.Words(2, value()), counted(f.IntN(2)), fonts.Words(1, 0, 0))
	}
	set := slices.Concat(fonts.Words(1, 4), rule)
	classes := append(fonts.Words(1, int(f.ids[0]), len(f.ids)), fonts.Words(several(len(f.ids), value)...)...)

	const coveredAt, classesAt, setAt = 16, 22, 64
	header := fonts.Words(1, coveredAt, 1, setAt)
	switch {
	case byClass && isChained:
		header = fonts.Words(2, coveredAt, classesAt, classesAt, classesAt, 2, setAt, setAt)
	case byClass:
		header = fonts.Words(2, coveredAt, classesAt, 2, setAt, setAt)
	}
	data := make([]byte, setAt)
	copy(data, header)
	copy(data[coveredAt:], covered)
	copy(data[classesAt:], classes)
	return append(data, set...)
}

// positioning makes a subtable of GPOS of a kind.
func (f forge) positioning(kind int) (subtable tables.GPOSLookup) {
	const placeAndAdvance, advance = 7, 4 // formats of values
	id := func() int { return int(f.id()) }
	length := func() int { return f.IntN(200) - 100 }
	switch kind {
	case 0:
		data := fonts.Words(1, 12, placeAndAdvance, length(), length(), length(), 1, 1, id())
		subtable, _, _ = tables.ParseSinglePos(data)
	case 1:
		subtable, _, _ = tables.ParseSinglePos(fonts.Words(2, 10, advance, 1, length(), 1, 1, id()))
	case 2:
		subtable, _, _ = tables.ParseContextualPos(f.context(false))
	case 3:
		subtable, _, _ = tables.ParseChainedContextualPos(f.context(true))
	default:
		header := fonts.Words(1, 12, placeAndAdvance, advance*(f.IntN(6)/5), 1, 18, 1, 1, id())
		pairs := fonts.Words(1, id(), length(), length(), length(), length())
		subtable, _, _ = tables.ParsePairPos(append(header, pairs...))
	}
	return subtable
}

// layout gives each feature one of the lookups after the first, of which there are as many.
func (f forge) layout(features ...string) (layout font.Layout) {
	system := &tables.LangSys{RequiredFeatureIndex: 0xffff}
	layout.Scripts = []font.Script{{Tag: opentype.MustNewTag("DFLT"), Script: tables.Script{DefaultLangSys: system}}}
	for i, name := range features {
		feature := tables.Feature{LookupListIndices: []uint16{uint16(1 + f.IntN(len(features)))}}
		layout.Features = append(layout.Features, font.Feature{Tag: opentype.MustNewTag(name), Feature: feature})
		system.FeatureIndices = append(system.FeatureIndices, uint16(i))
	}
	if f.IntN(4) == 0 {
		system.RequiredFeatureIndex = uint16(f.IntN(len(features)))
	}
	return layout
}

func (f forge) flag() uint16 {
	return []uint16{0, 0, 0, 0, 0, 0, 0, tables.GPMark, tables.GPLigature, tables.GPBaseGlyph}[f.IntN(10)]
}

func (f forge) gpos() font.GPOS {
	gpos := font.GPOS{Layout: f.layout("kern", "dist", "tnum", " RQD")}
	gpos.Lookups = []font.GPOSLookup{{Subtables: []tables.GPOSLookup{f.positioning(0)}}}
	for range gpos.Features {
		kind := f.IntN(8)
		subtable := func() tables.GPOSLookup { return f.positioning(kind) }
		lookup := font.GPOSLookup{Subtables: several(1+f.IntN(6), subtable)}
		lookup.Flag = f.flag()
		gpos.Lookups = append(gpos.Lookups, lookup)
	}
	return gpos
}

func (f forge) gsub() font.GSUB {
	gsub := font.GSUB{Layout: f.layout("liga", "calt", "smcp", "rvrn", " RQD")}
	gsub.Lookups = []font.GSUBLookup{{Subtables: []tables.GSUBLookup{f.subtable(0)}}}
	for range gsub.Features {
		kind := f.IntN(10)
		subtable := func() tables.GSUBLookup { return f.subtable(kind) }
		lookup := font.GSUBLookup{Subtables: several(1+f.IntN(2), subtable)}
		lookup.Flag = f.flag()
		gsub.Lookups = append(gsub.Lookups, lookup)
	}
	return gsub
}

func TestMadeUpLookupsAreAppliedAsHarfBuzzDoes(t *testing.T) {
	const alphabet = "abcdefg"
	plain := goMedium(t)
	f := forge{Rand: rand.New(rand.NewPCG(5, 6))}
	for _, r := range alphabet {
		id, _ := plain.NominalGlyph(r)
		f.ids = append(f.ids, tables.GlyphID(id))
	}
	var c comparison
	for range 600 {
		forged := *plain.Font
		forged.GSUB = f.gsub()
		forged.GPOS = f.gpos()
		class := func() uint16 { return []uint16{1, 1, 1, 1, 1, 1, 1, 0, 2, 2, 3}[f.IntN(11)] }
		classes := several(len(alphabet), class)
		if f.IntN(2) == 0 {
			forged.GDEF.GlyphClassDef = tables.ClassDef1{StartGlyphID: f.ids[0], ClassValueArray: classes}
		}
		face, _ := NewFace(&forged)
		for range 50 {
			c.check(t, face, string(several(1+f.IntN(6), func() byte { return alphabet[f.IntN(len(alphabet))] })))
		}
	}
	if c.quick < c.runs/5 {
		t.Errorf("only %d of %d runs went the quick way", c.quick, c.runs)
	}
}
