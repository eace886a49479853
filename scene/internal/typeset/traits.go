package typeset

import (
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// The traits of a character are what Unicode says of it, gathered so that one look finds all.
type traits struct {
	script language.Script // Common for one that takes its neighbours'
	class  bidi.Class

	bracket rune // the opening one of its pair; zero if it is no bracket
	opens   bool

	// A plain character never shares a grapheme cluster with another plain one, and HarfBuzz has no rule of its
	// own about it.
	plain bool
}

const traitsInPage = 256

// traitPages are filled as they are needed, under the mutex.
var traitPages [(unicode.MaxRune + 1) / traitsInPage]*[traitsInPage]traits

func traitsOf(r rune) *traits {
	page := traitPages[uint32(r)/traitsInPage]
	if page == nil {
		page = fillTraitPage(r / traitsInPage)
	}
	return &page[uint32(r)%traitsInPage]
}

func fillTraitPage(number rune) *[traitsInPage]traits {
	page := new([traitsInPage]traits)
	for i := range page {
		page[i] = lookUpTraits(number*traitsInPage + rune(i))
	}
	traitPages[number] = page
	return page
}

func lookUpTraits(r rune) traits {
	properties, _ := bidi.LookupRune(r)
	t := traits{script: language.LookupScript(r), class: properties.Class(), opens: properties.IsOpeningBracket()}
	t.plain = isPlain(r, t.script)
	if !t.script.Strong() || t.script == language.Unknown {
		t.script = language.Common
	}
	if properties.IsBracket() {
		opening := string(r)
		if !t.opens {
			opening = bidi.ReverseString(opening) // which mirrors brackets
		}
		t.bracket, _ = utf8.DecodeRuneInString(norm.NFC.String(opening))
	}
	return t
}

func isPlain(r rune, script language.Script) bool {
	const fractionSlash, voicedMark, semiVoicedMark = '\u2044', '\uff9e', '\uff9f'
	_, isSimple := simpleScripts[script]
	switch {
	case script == language.Hangul:
		return '가' <= r && r <= '힣' // whole syllables
	case !isSimple && script != language.Arabic && script != language.Hebrew:
		return false
	case r == fractionSlash, r == voicedMark, r == semiVoicedMark:
		return false
	case harfbuzz.IsDefaultIgnorable(r), unicode.Is(unicode.Regional_Indicator, r), isSkinTone(r):
		return false
	}
	return unicode.In(r, unicode.Letter, unicode.Number, unicode.Punct, unicode.Symbol, unicode.Zs)
}

func isSkinTone(r rune) bool { return '🏻' <= r && r <= '🏿' }

// asksForColor reports whether a character makes its cluster an emoji. The symbols that are emoji unless told
// otherwise are the ones that Unicode calls wide.
func asksForColor(r rune) bool {
	if r == emojiSelector || r == keycap || isSkinTone(r) || unicode.Is(unicode.Regional_Indicator, r) {
		return true
	}
	return unicode.Is(unicode.So, r) && width.LookupRune(r).Kind() == width.EastAsianWide
}

// isSpace reports whether a character takes no room at the end of a wrapped line.
func (t *traits) isSpace() bool { return t.class == bidi.WS || t.class == bidi.S }
