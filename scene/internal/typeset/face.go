package typeset

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
)

// em is how many of the layout's units make one em. All text is shaped at this size, in whole numbers, so that
// no size rounds its advances and no length of line rounds their sum.
const em = 1 << 16

// A Face is the glyphs of one font file, with what has been worked out about them.
type Face struct {
	*font.Face

	hasColor    bool
	hasOutlines bool

	shaper   *harfbuzz.Font
	buffer   *harfbuzz.Buffer // it remembers how to shape each script in this face
	plans    []*plan
	runs     runCache
	pictures pictureCache
	strikes  *font.Face // the same face, set to the size of the bitmaps that are wanted; nil if it has none
}

// Parse reads a TrueType or OpenType font, or the first of a collection.
func Parse(data []byte) (face *Face, err error) {
	defer reportDamage(&err)
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if len(loaders) == 0 {
		return nil, errors.New("the collection is empty")
	}
	if err := askForMemory(data, loaders[0]); err != nil {
		return nil, err
	}
	parsed, err := font.NewFont(loaders[0])
	if err != nil {
		return nil, err
	}
	return NewFace(parsed)
}

// NewFace takes a font for its own. It refuses a font of which nothing can be drawn.
func NewFace(parsed *font.Font) (face *Face, err error) {
	defer reportDamage(&err)
	f := &Face{Face: font.NewFace(parsed), buffer: harfbuzz.NewBuffer()}
	f.shaper = newShaper(f.Face)
	if len(f.BitmapSizes()) > 0 {
		f.strikes = font.NewFace(parsed)
	}
	if !f.survey() {
		return nil, errors.New("it has no outlines, and no bitmaps or colour layers of a kind that can be drawn")
	}
	return f, nil
}

// survey finds what kinds of glyph the face has, and reports whether any can be drawn. The placeholder,
// which is glyph 0, does not count.
func (f *Face) survey() bool {
	f.hasColor = f.COLR != nil
	hasBitmaps := false
	for id := font.GID(1); id <= math.MaxUint16; id++ {
		if !f.hasOutlines {
			f.hasOutlines = len(f.outline(id)) > 0
		}
		if f.strikes != nil && !hasBitmaps {
			var bitmap font.GlyphBitmap
			bitmap, hasBitmaps = f.GlyphDataBitmap(id)
			f.hasColor = f.hasColor || hasBitmaps && !isBlackAndWhite(bitmap)
		}
		if f.hasOutlines && (hasBitmaps || f.strikes == nil) {
			break
		}
	}
	return f.hasOutlines || hasBitmaps
}

// reportDamage turns a panic into an error, when deferred. go-text checks a font's tables only in part,
// and indexes by what it finds in them.
func reportDamage(err *error) {
	cause := recover()
	if cause != nil {
		*err = fmt.Errorf("it is damaged: %v", cause)
	}
}

// has reports whether the face has a glyph for each of the characters that show.
func (f *Face) has(characters []rune) bool {
	for _, r := range characters {
		_, found := f.NominalGlyph(r)
		if !found && !harfbuzz.IsDefaultIgnorable(r) {
			return false
		}
	}
	return true
}

// toLayout turns the font's units into the layout's, and rounds as HarfBuzz does.
func (f *Face) toLayout(length int16) int32 { return int32(length) * em / int32(f.Upem()) }
