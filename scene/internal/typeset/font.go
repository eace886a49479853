package typeset

import (
	"slices"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/takt-engine/takt/internal/digest"
)

const (
	textSelector  = '\ufe0e' // asks for the character before it as a letter
	emojiSelector = '\ufe0f' // asks for it as an emoji
	keycap        = '\u20e3'

	maxChoices = 1 << 14 // that a font remembers
)

// A Font is a face, and those that it falls back on. The first sets the height of the lines.
type Font struct {
	faces []*Face

	ascent     float64 // from the top of a line to its baseline, in ems
	lineHeight float64

	asciiChoices [utf8.RuneSelf]*Face
	choices      map[string]*Face // for other clusters
}

// An Asset is what a scene's font holds.
type Asset struct {
	Font    *Font
	Content digest.Digest // stands for it in a scene's checksum
}

// NewFont needs at least one face.
func NewFont(faces ...*Face) *Font {
	extents, _ := faces[0].FontHExtents()
	unit := 1 / float64(faces[0].Upem())
	f := &Font{
		faces:      faces,
		ascent:     float64(extents.Ascender+extents.LineGap/2) * unit,
		lineHeight: float64(extents.Ascender-extents.Descender+extents.LineGap) * unit,
		choices:    map[string]*Face{},
	}
	if f.lineHeight <= 0 { // the font does not say
		f.ascent = 0.9
		f.lineHeight = 1.2
	}
	return f
}

// Then returns a font that falls back on another.
func (f *Font) Then(fallback *Font) *Font { return NewFont(slices.Concat(f.faces, fallback.faces)...) }

// faceFor returns the face that draws a grapheme cluster, which is given both as text and decoded.
func (f *Font) faceFor(text string, cluster []rune) *Face {
	first := cluster[0]
	if len(cluster) == 1 && first < utf8.RuneSelf {
		if f.asciiChoices[first] == nil {
			f.asciiChoices[first] = f.choose(cluster)
		}
		return f.asciiChoices[first]
	}
	face, known := f.choices[text]
	if !known {
		if len(f.choices) >= maxChoices {
			clear(f.choices)
		}
		face = f.choose(cluster)
		f.choices[string(cluster)] = face // a copy, which keeps no long text alive
	}
	return face
}

// choose takes the first face that has all of a cluster, or else its base. An emoji goes to a face with
// colour before any other.
func (f *Font) choose(cluster []rune) *Face {
	composed := []rune(norm.NFC.String(string(cluster)))
	hasAll := func(face *Face) bool { return face.has(cluster) || face.has(composed) }
	asText := slices.Contains(cluster, textSelector)
	asEmoji := !asText && slices.ContainsFunc(cluster, asksForColor)
	demands := []func(*Face) bool{
		func(face *Face) bool { return (asEmoji && face.hasColor || asText && !face.hasColor) && hasAll(face) },
		hasAll,
		func(face *Face) bool { return face.has(cluster[:1]) },
	}
	for _, demand := range demands {
		found := slices.IndexFunc(f.faces, demand)
		if found >= 0 {
			return f.faces[found]
		}
	}
	return f.faces[0]
}
