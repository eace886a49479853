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

const (
	noWrap   = 1<<25 - 1 // the widest line that the shaper's fixed-point numbers can hold
	fixedOne = 64        // those numbers count in sixty-fourths
)

var spaces = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", "    ")

// Set lays text out at size units to the em. Lines wrap at width, unless that is zero, and are
// aligned from 0 for the left to 1 for the right.
func (b *Block) Set(f *Font, text string, size, width, align float32) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	*b = Block{font: f, size: size, glyphs: b.glyphs[:0], lines: b.lines[:0]}

	limit := noWrap
	if width > 0 {
		limit = int(min(width/size*shapedSize+1, noWrap))
	}
	if strings.ContainsAny(text, "\r\t") {
		text = spaces.Replace(text)
	}
	for paragraph := range strings.SplitSeq(text, "\n") {
		for _, runs := range f.shape([]rune(paragraph), limit) {
			b.addLine(runs)
		}
	}
	b.align(align)
}

// align moves each line by that share of the room that it leaves.
func (b *Block) align(share float32) {
	first := 0
	for _, l := range b.lines {
		for i := first; i < l.end; i++ {
			b.glyphs[i].x += (b.Width - l.width) * share
		}
		first = l.end
	}
}

func (f *Font) shape(text []rune, limit int) []shaping.Line {
	if len(text) == 0 {
		return []shaping.Line{nil}
	}
	whole := shaping.Input{Text: text, RunEnd: len(text), Size: fixed.I(shapedSize)}
	var runs []shaping.Output
	for _, run := range f.segmenter.Split(whole, oneFace{f.face}) {
		runs = append(runs, f.shaper.Shape(run))
	}
	if len(runs) == 1 && runs[0].Advance.Ceil() <= limit {
		return []shaping.Line{runs}
	}
	lines, _ := f.wrapper.WrapParagraph(shaping.WrapConfig{}, limit, text, shaping.NewSliceIterator(runs))
	return lines
}

func (b *Block) addLine(runs shaping.Line) {
	face := b.font.face
	perShapedUnit := b.size / shapedSize / fixedOne
	perFontUnit := b.size / float32(face.Upem())
	extents, _ := face.FontHExtents()
	baseline := b.Height + (extents.Ascender+extents.LineGap/2)*perFontUnit

	slices.SortFunc(runs, func(a, b shaping.Output) int { return cmp.Compare(a.VisualIndex, b.VisualIndex) })
	var pen float32
	for _, run := range runs {
		for _, g := range run.Glyphs {
			b.glyphs = append(b.glyphs, glyph{
				id: g.GlyphID,
				x:  pen + float32(g.XOffset)*perShapedUnit,
				y:  baseline - float32(g.YOffset)*perShapedUnit,
			})
			pen += float32(g.Advance) * perShapedUnit
		}
	}

	b.lines = append(b.lines, line{end: len(b.glyphs), width: pen})
	b.Width = max(b.Width, pen)
	b.Height += (extents.Ascender - extents.Descender + extents.LineGap) * perFontUnit
}
