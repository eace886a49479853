// Package typeset turns text into positioned glyphs, and those into pixels.
package typeset

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// A Font may be used from any goroutine.
type Font struct {
	mutex     sync.Mutex
	face      *font.Face
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
	wrapper   shaping.LineWrapper
	masks     map[maskKey]mask
	maskBytes int
}

// Parse reads a TrueType or OpenType font, or the first of a collection.
func Parse(data []byte) (*Font, error) {
	faces, err := font.ParseTTC(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if len(faces) == 0 {
		return nil, errors.New("the collection is empty")
	}
	f := &Font{face: faces[0], masks: map[maskKey]mask{}}
	f.shaper.SetFontCacheSize(1)
	return f, nil
}

// oneFace is the font map of a font with no fallback.
type oneFace struct{ face *font.Face }

func (o oneFace) ResolveFace(rune) *font.Face { return o.face }

type glyph struct {
	id   font.GID
	x, y float32 // of its origin, from the block's top left
}

// A Block is text that has been laid out. Its units are those of the size it was laid out at.
type Block struct {
	Width, Height float32

	font   *Font
	size   float32
	glyphs []glyph
	lines  []line
}

type line struct {
	end   int // in glyphs
	width float32
}

// shapedSize is the size at which all text is shaped, so that no size rounds its advances.
const shapedSize = 1024

var spaces = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", "    ")

// Set lays text out at size units to the em. Lines wrap at width, unless that is zero, and are
// aligned from 0 for the left to 1 for the right.
func (b *Block) Set(f *Font, text string, size, width, align float32) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	*b = Block{font: f, size: size, glyphs: b.glyphs[:0], lines: b.lines[:0]}
	limit := 1<<25 - 1
	if width > 0 {
		limit = int(min(width/size*shapedSize+1, float32(limit)))
	}
	if strings.ContainsAny(text, "\r\t") {
		text = spaces.Replace(text)
	}
	for paragraph := range strings.SplitSeq(text, "\n") {
		for _, runs := range f.shape([]rune(paragraph), limit) {
			b.addLine(runs)
		}
	}
	first := 0
	for _, l := range b.lines {
		for ; first < l.end; first++ {
			b.glyphs[first].x += (b.Width - l.width) * align
		}
	}
}

func (f *Font) shape(text []rune, limit int) []shaping.Line {
	if len(text) == 0 {
		return []shaping.Line{nil}
	}
	var runs []shaping.Output
	for _, run := range f.segmenter.Split(shaping.Input{Text: text, RunEnd: len(text), Size: fixed.I(shapedSize)}, oneFace{f.face}) {
		runs = append(runs, f.shaper.Shape(run))
	}
	if len(runs) == 1 && runs[0].Advance.Ceil() <= limit {
		return []shaping.Line{runs}
	}
	lines, _ := f.wrapper.WrapParagraph(shaping.WrapConfig{}, limit, text, shaping.NewSliceIterator(runs))
	return lines
}

func (b *Block) addLine(runs shaping.Line) {
	face, unit := b.font.face, b.size/shapedSize/64
	extents, _ := face.FontHExtents()
	perUnit := b.size / float32(face.Upem())
	baseline, pen := b.Height+(extents.Ascender+extents.LineGap/2)*perUnit, float32(0)
	slices.SortFunc(runs, func(a, b shaping.Output) int { return cmp.Compare(a.VisualIndex, b.VisualIndex) })
	for _, run := range runs {
		for _, g := range run.Glyphs {
			b.glyphs = append(b.glyphs, glyph{g.GlyphID, pen + float32(g.XOffset)*unit, baseline - float32(g.YOffset)*unit})
			pen += float32(g.Advance) * unit
		}
	}
	b.lines = append(b.lines, line{len(b.glyphs), pen})
	b.Width, b.Height = max(b.Width, pen), b.Height+(extents.Ascender-extents.Descender+extents.LineGap)*perUnit
}
