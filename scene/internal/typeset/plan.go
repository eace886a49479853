package typeset

import (
	"slices"
	"unicode/utf8"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/language"
)

// simpleScripts are those in which plain characters are shaped by the font's lookups alone, with their OpenType tags.
var simpleScripts = map[language.Script]string{
	language.Common:   "DFLT",
	language.Latin:    "latn",
	language.Greek:    "grek",
	language.Cyrillic: "cyrl",
	language.Armenian: "armn",
	language.Georgian: "geor",
	language.Han:      "hani",
	language.Hiragana: "kana",
	language.Katakana: "kana",
	language.Hangul:   "hang",
}

// defaultFeatures are those that HarfBuzz turns on for such text, after rvrn. It leaves out calt for Hangul.
var defaultFeatures = []string{
	"ltra", "ltrm", "rand", "Harf", "HARF", "Buzz", "BUZZ", "abvm", "blwm", "ccmp", "locl", "mark", "mkmk", "rlig",
	"calt", "clig", "curs", "dist", "kern", "liga", "rclt",
}

// requiredFeature is FontForge's name for one that a language always has. It applies first.
const requiredFeature = " RQD"

// A plan is the lookups that a face applies to one script, sorted by the glyphs that set them off.
type plan struct {
	face   *Face
	script language.Script
	usable bool // or else all text needs HarfBuzz

	substitutions []uint16     // lookups of GSUB, in the order in which they apply
	positionings  []uint16     // of GPOS
	kerns         []font.Kern0 // of the older kern table, if that applies

	ascii  [utf8.RuneSelf]*letter
	byRune map[rune]*letter
	byID   map[tables.GlyphID]*letter
	pairs  *[pairSlots]pair
}

// A letter is a glyph, with the subtables whose coverage holds it.
type letter struct {
	id      tables.GlyphID
	usable  bool // or else a run that has it needs HarfBuzz
	advance int32
	dx, dy  int32

	class   tables.GlyphProps // base or ligature
	ignores tables.GlyphProps // the classes that one of its lookups steps over

	substitutions []substitution
	kernings      []kerning
	contexts      []contextRule // of GPOS
}

// planFor returns the face's plan for a script.
func (f *Face) planFor(script language.Script) *plan {
	for _, p := range f.plans {
		if p.script == script {
			return p
		}
	}
	p := &plan{face: f, script: script, byRune: map[rune]*letter{}, byID: map[tables.GlyphID]*letter{}}
	f.plans = append(f.plans, p)
	p.usable = p.findLookups()
	return p
}

// findLookups reports false for a script or a font that takes more than the quick way knows.
func (p *plan) findLookups() bool {
	f := p.face
	tag, isSimple := simpleScripts[p.script]
	usesAppleTables := len(f.Morx) > 0 || f.Kerx != nil || !f.Trak.IsEmpty()
	swapsFeatures := f.GSUB.FindVariationIndex(nil) >= 0 || f.GPOS.FindVariationIndex(nil) >= 0
	if !isSimple || usesAppleTables || swapsFeatures {
		return false
	}
	gsub := selectFeatures(&f.GSUB.Layout, tag)
	gpos := selectFeatures(&f.GPOS.Layout, tag)
	if gsub.requiresOther || gpos.requiresOther {
		return false
	}

	features := slices.Clone(defaultFeatures)
	if p.script == language.Hangul {
		features = slices.DeleteFunc(features, func(name string) bool { return name == "calt" })
	}
	p.substitutions = slices.Concat(gsub.lookups(requiredFeature, "rvrn"), gsub.lookups(features...))
	p.positionings = gpos.lookups(append(features, requiredFeature, "rvrn")...)

	_, hasKerning := gpos.byName["kern"]
	if hasKerning && f.GPOS.Lookups != nil {
		return true
	}
	for _, subtable := range f.Kern {
		pairs, isList := subtable.Data.(font.Kern0)
		if !isList || !subtable.IsHorizontal() || subtable.IsCrossStream() || subtable.IsBackwards() ||
			subtable.IsVariation() {
			return false
		}
		p.kerns = append(p.kerns, pairs)
	}
	return true
}

// A featureSet is the features of a script's default language.
type featureSet struct {
	byName        map[string][]uint16 // their lookups
	requiresOther bool                // the language requires a feature of another name, which may apply later
}

func selectFeatures(layout *font.Layout, scriptTag string) featureSet {
	const none = 0xffff
	set := featureSet{byName: map[string][]uint16{}}
	for _, tag := range []string{scriptTag, "DFLT", "dflt", "latn"} {
		found := layout.FindScript(opentype.MustNewTag(tag))
		if found < 0 {
			continue
		}
		script := layout.Scripts[found]
		system := script.GetLangSys(uint16(script.FindLanguage(opentype.MustNewTag("dflt"))))
		for _, index := range slices.Backward(system.FeatureIndices) { // the first of a name counts
			feature := layout.Features[index]
			set.byName[feature.Tag.String()] = feature.LookupListIndices
		}
		delete(set.byName, requiredFeature)
		if system.RequiredFeatureIndex != none {
			required := layout.Features[system.RequiredFeatureIndex]
			set.byName[requiredFeature] = required.LookupListIndices
			set.requiresOther = required.Tag.String() != requiredFeature
		}
		break
	}
	return set
}

// lookups returns those of some features, each once, in the order of the font.
func (set featureSet) lookups(names ...string) []uint16 {
	var all []uint16
	for _, name := range names {
		all = append(all, set.byName[name]...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// needsHarfBuzz stands for any character that is not plain, or that the face lacks.
var needsHarfBuzz = &letter{}

// letterFor returns the letter that a character is before any substitution.
func (p *plan) letterFor(r rune) *letter {
	if r < utf8.RuneSelf && p.ascii[r] != nil {
		return p.ascii[r]
	}
	l, known := p.byRune[r]
	if known {
		return l
	}
	id, found := p.face.NominalGlyph(r)
	if !found || id == 0 || !traitsOf(r).plain {
		return needsHarfBuzz
	}
	l = p.letterOf(tables.GlyphID(id))
	p.byRune[r] = l
	if r < utf8.RuneSelf {
		p.ascii[r] = l
	}
	return l
}

func (p *plan) letterOf(id tables.GlyphID) *letter {
	l, known := p.byID[id]
	if known {
		return l
	}
	const eitherClass = tables.GPBaseGlyph | tables.GPLigature // HarfBuzz guesses, if the font does not say
	l = &letter{id: id, advance: p.face.shaper.GlyphHAdvance(font.GID(id)), class: eitherClass}
	if p.face.GDEF.GlyphClassDef != nil {
		l.class = p.face.GDEF.GlyphProps(id)
	}
	l.usable = l.class&tables.GPMark == 0 && p.findSubstitutions(l) && p.findPositionings(l)
	p.byID[id] = l
	return l
}

// ignoredBy returns the classes that a lookup steps over. Its flags for those are the bits of the classes.
func ignoredBy(options font.LookupOptions) tables.GlyphProps {
	return options.Flag & (tables.GPBaseGlyph | tables.GPLigature)
}
