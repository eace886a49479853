// Package typeset turns text into positioned glyphs, and those into small bitmaps.
//
// A [Block] cuts text into paragraphs, and keeps those that a change leaves alone. The setter takes each of the others
// through these steps: levels of direction (bidi.go), runs of one level, script and face (setter.go), glyphs
// (quick.go, or else shape.go) and lines (wrap.go). Only the glyphs in sight are then drawn (mosaic.go).
//
// Fonts may be used from any goroutine, and a Block from one at a time.
package typeset

import (
	"math"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

const (
	// searchReach is how far ahead a paragraph is looked for in the old text: that many may go at once at no cost.
	searchReach = 64

	extraSpares = 32 // layouts whose memory a block keeps for when it grows again

	noLimit = math.MaxInt64 / 2
)

// A Style is all that a layout depends on but its text.
type Style struct {
	Font  *Font
	Size  float32 // in the block's units to the em: positive and finite
	Width float32 // at which lines wrap, if it is positive
	Align float32 // from 0 for the left to 1 for the right
}

// limit returns the widest that a line may be in the layout's units. It is generous by a thousandth of an em,
// so that text fits the width that it was measured to have.
func (s Style) limit() int64 {
	const step = em / 1024
	if s.Width > 0 {
		steps := math.Floor(float64(s.Width)/float64(s.Size)*em/step) + 1
		return int64(min(steps*step, noLimit))
	}
	return noLimit
}

// A Block is text that has been laid out, with (0, 0) at its top left.
type Block struct {
	Width, Height float32
	Effort        int // that the last Draw spent on glyphs that were not in the cache, in about the time of a pixel

	style      Style
	paragraphs []paragraph
	lines      int
	width      int64

	old    []paragraph // scratch
	spares []*layout
	stops  stops
}

// Set lays text out.
func (b *Block) Set(text string, style Style) {
	mutex.Lock()
	defer mutex.Unlock()
	limit := style.limit()
	canKeep := style.Font == b.style.Font && limit == b.style.limit()
	b.style = style
	b.stops.line = nil

	b.split(text)
	if canKeep {
		b.keepUnchanged()
	}
	b.recycleOld()

	b.lines = 0
	b.width = 0
	for i := range b.paragraphs {
		p := &b.paragraphs[i]
		if p.layout == nil {
			p.layout = b.spare()
			shared.set(p, style.Font, limit)
		}
		p.firstLine = b.lines
		b.lines += len(p.lines)
		b.width = max(b.width, p.width)
	}
	b.Width = float32(float64(b.width) * b.unit())
	b.Height = float32(b.lines) * float32(b.lineHeight())
}

// split starts a new list of paragraphs. One with no strong character runs as the one before it does,
// or as the first that has one.
func (b *Block) split(text string) {
	b.old, b.paragraphs = b.paragraphs, b.old[:0]
	level, _ := firstStrong(text)
	for start := 0; start <= len(text); {
		content, length := nextParagraph(text[start:])
		own, found := firstStrong(content)
		if found {
			level = own
		}
		b.paragraphs = append(b.paragraphs, paragraph{text: content, level: level, start: start})
		start += length
	}
}

// nextParagraph returns the text up to the first line end, and the length with that. The end of the text counts
// as a line end of one byte.
func nextParagraph(text string) (content string, length int) {
	for i, r := range text {
		switch r {
		case '\n', '\r', '\v', '\f', '\u0085', '\u2028', '\u2029':
			if strings.HasPrefix(text[i:], "\r\n") {
				return text[:i], i + len("\r\n")
			}
			return text[:i], i + utf8.RuneLen(r)
		}
	}
	return text, len(text) + 1
}

// keepUnchanged hands the layouts of old paragraphs to the new ones that say the same.
func (b *Block) keepUnchanged() {
	next := 0
	for i := range b.paragraphs {
		p := &b.paragraphs[i]
		for at := next; at < min(next+searchReach, len(b.old)); at++ {
			old := &b.old[at]
			if old.layout == nil || old.text != p.text || old.level != p.level {
				continue
			}
			p.layout, old.layout = old.layout, nil
			if at == next || p.text != "" { // a blank line does not say where the text goes on
				next = at + 1
			}
			break
		}
	}
}

// recycleOld keeps the memory of as many old layouts as are likely to be needed.
func (b *Block) recycleOld() {
	for i := range b.old {
		if b.old[i].layout != nil && len(b.spares) < len(b.paragraphs)+extraSpares {
			b.spares = append(b.spares, b.old[i].layout)
		}
	}
	clear(b.old)
}

func (b *Block) spare() *layout {
	last := len(b.spares) - 1
	if last < 0 {
		return &layout{}
	}
	l := b.spares[last]
	b.spares = slices.Delete(b.spares, last, last+1)
	return l
}

// unit returns the length of one of the layout's units in the block's.
func (b *Block) unit() float64 { return float64(b.style.Size) / em }

func (b *Block) lineHeight() float64 { return b.style.Font.lineHeight * float64(b.style.Size) }

// indent returns how far its alignment moves a line, in the layout's units.
func (b *Block) indent(l *line) float64 { return float64(b.width-l.width) * float64(b.style.Align) }

// lineNear returns the number of the line at a height, or of the nearest.
func (b *Block) lineNear(y float64) int {
	number := y / b.lineHeight()
	if number > 0 { // and not NaN
		return int(min(number, float64(b.lines-1)))
	}
	return 0
}

// line returns the one of that number, and its paragraph.
func (b *Block) line(number int) (*paragraph, *line) {
	after := sort.Search(len(b.paragraphs), func(i int) bool { return b.paragraphs[i].firstLine > number })
	p := &b.paragraphs[after-1]
	return p, &p.lines[number-p.firstLine]
}
