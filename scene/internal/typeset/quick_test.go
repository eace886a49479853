package typeset

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/takt-engine/takt/rigs/fonts"
)

// A comparison shapes each run both as a block does and with HarfBuzz alone, which is given the whole paragraph.
type comparison struct {
	setter
	runs, quick int
}

func (c *comparison) check(t testing.TB, face *Face, text string) {
	t.Helper()
	f := NewFont(face)
	c.decode(text)
	level, _ := firstStrong(text)
	c.resolver.resolve(text, c.characters, level)
	for start := 0; start < len(c.runes); {
		r := c.runFrom(start, f)
		want := c.shapeFully(r, 0, len(c.runes))
		for i := range want {
			want[i].cluster += int32(r.start)
			want[i].level = r.level
		}
		if got := c.shape(nil, r); !slices.Equal(got, want) {
			t.Fatalf("%q of %q is\n%v, and by HarfBuzz\n%v", string(c.runes[r.start:r.end]), text, got, want)
		}
		c.runs++
		if _, isQuick := c.shapeQuickly(nil, r); isQuick {
			c.quick++
		}
		start = r.end
	}
}

var scraps = strings.Fields(`f ff fi ffi fl fj ft st Th AV To Wa Y. r, L' P. -> => != :: ... www 1/2 3x4 12:30 0 1 7 11 47
	1,000 -5% (j) [Q] "A" Score é ÄV í ij l·l ß ĳ “T” — € ™ Γά ΑΥ ς ГА Ту бг 山 田 の カ 、 。 （ 한 글 점수`)

// hardScraps need HarfBuzz.
var hardScraps = []string{
	"e\u0301", "i\u0307", "f\u200ci", "f\u200di", "f\u00adi", "1\u20442", "\u2009", "\t", "\xff", "\U0010fffd", "\u1112\u1161",
	"שלום", "سلام", "لا", "ب", "ـ", "\u064e", "٣", "\u202d", "\u202c", "\u200d", "नमस्ते", "😀",
}

func randomText(random *rand.Rand) string {
	var text strings.Builder
	isHard := random.IntN(4) == 0
	for range 1 + random.IntN(8) {
		switch kind := random.IntN(10); {
		case kind < 4:
			text.WriteString(scraps[random.IntN(len(scraps))])
		case kind < 7 && isHard:
			text.WriteString(hardScraps[random.IntN(len(hardScraps))])
		case kind < 8:
			text.WriteByte(byte(' ' + random.IntN('~'-' '+1)))
		case kind < 9:
			text.WriteString(strconv.Itoa(random.IntN(10_000)))
		default:
			text.WriteByte(' ')
		}
	}
	return text.String()
}

func TestTextIsShapedAsHarfBuzzShapesIt(t *testing.T) {
	names := []string{fonts.DejaVu, fonts.NotoSans, fonts.NotoSerif, fonts.Devanagari, fonts.CJK, fonts.Terminus}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			face := installed(t, name)
			random := rand.New(rand.NewPCG(1, 2))
			var c comparison
			for range 3000 {
				c.check(t, face, randomText(random))
			}
			if c.quick < c.runs/20 {
				t.Errorf("only %d of %d runs went the quick way", c.quick, c.runs)
			}
		})
	}
}

func TestTheOlderKernTableIsAppliedAsHarfBuzzDoes(t *testing.T) {
	face := installed(t, fonts.DejaVu)
	face.GPOS = font.GPOS{}
	face, _ = NewFace(face.Font)
	random := rand.New(rand.NewPCG(3, 4))
	var c comparison
	for range 2000 {
		c.check(t, face, randomText(random))
	}
	if pair, one, other := set("AV", 1, 0, face), set("A", 1, 0, face), set("V", 1, 0, face); c.quick < c.runs/4 ||
		pair.Width >= one.Width+other.Width {
		t.Errorf("%d of %d runs went the quick way, and AV is %v wide", c.quick, c.runs, pair.Width)
	}
}

func TestScoresAndNamesGoTheQuickWay(t *testing.T) {
	labels := []string{"Score 1234567890", "Office staff: 3/10", "12:05.7", "-35%", "Zoë Ångström", "Очки: 9,876", "Ζωή 4"}
	for _, name := range []string{"", fonts.DejaVu, fonts.NotoSans, fonts.NotoSerif, fonts.CJK} {
		t.Run(name, func(t *testing.T) {
			face, labels := goMedium(t), labels
			if name != "" {
				face = installed(t, name)
			}
			if name == fonts.CJK {
				labels = []string{"Score 1234567890", "山田のスコア：120点", "점수 340"}
			}
			for _, label := range labels {
				var c comparison
				c.check(t, face, label)
				if c.quick != c.runs {
					t.Errorf("%q needs HarfBuzz", label)
				}
			}
		})
	}
}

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

func (f forge) table() (gsub font.GSUB) {
	system := &tables.LangSys{RequiredFeatureIndex: 0xffff}
	gsub.Scripts = []font.Script{{Tag: opentype.MustNewTag("DFLT"), Script: tables.Script{DefaultLangSys: system}}}
	gsub.Lookups = []font.GSUBLookup{{Subtables: []tables.GSUBLookup{f.subtable(0)}}}
	for i, name := range []string{"liga", "calt", "smcp", "rvrn", "ccmp"} {
		kind := f.IntN(9)
		lookup := font.GSUBLookup{Subtables: several(1+f.IntN(2), func() tables.GSUBLookup { return f.subtable(kind) })}
		lookup.Flag = []uint16{0, 0, 0, 0, 0, tables.GPMark, tables.GPLigature, tables.GPBaseGlyph}[f.IntN(8)]
		gsub.Lookups = append(gsub.Lookups, lookup)
		feature := tables.Feature{LookupListIndices: []uint16{uint16(1 + f.IntN(i+1))}}
		gsub.Features = append(gsub.Features, font.Feature{Tag: opentype.MustNewTag(name), Feature: feature})
		system.FeatureIndices = append(system.FeatureIndices, uint16(i))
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
	for range 400 {
		forged := *plain.Font
		forged.GSUB = f.table()
		classes := several(len(alphabet), func() uint16 { return []uint16{1, 1, 1, 1, 1, 1, 1, 0, 2, 2, 3}[f.IntN(11)] })
		if f.IntN(2) == 0 {
			forged.GDEF.GlyphClassDef = tables.ClassDef1{StartGlyphID: f.ids[0], ClassValueArray: classes}
		}
		face, _ := NewFace(&forged)
		for range 50 {
			c.check(t, face, string(several(1+f.IntN(6), func() byte { return alphabet[f.IntN(len(alphabet))] })))
		}
	}
	if c.quick < c.runs/4 {
		t.Errorf("only %d of %d runs went the quick way", c.quick, c.runs)
	}
}
