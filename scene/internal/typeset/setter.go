package typeset

import (
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
)

const spacesInTab = 4

// The mutex guards the setter, the traits, and all that fonts and faces remember.
var (
	mutex  sync.Mutex
	shared setter
)

// A setter lays out one paragraph after another, in the same memory.
type setter struct {
	text       string
	runes      []rune
	characters []character // for each rune
	classes    classes     // that occur
	allPlain   bool
	segmented  bool // the characters know where clusters and lines may start

	resolver  resolver
	segmenter segmenter.Segmenter
	letters   []*letter // of the run that is being shaped the quick way
	key       []byte    // of a run in a runCache
}

// A character is a rune of the paragraph that is being set.
type character struct {
	*traits
	offset int32 // in bytes; the spaces that stand for a tab share theirs
	level  uint8

	continues    bool // the grapheme cluster before it
	mayStartLine bool
}

// A glyph's lengths are in the layout's units, with y up.
type glyph struct {
	face *Face
	id   font.GID

	// cluster is the first character that it stands for: an index of the setter's runes until its line has been
	// finished, and then a byte of its paragraph.
	cluster int32

	pen     int64 // from the left end of its line
	advance int32
	dx, dy  int32 // of its origin, from the pen on the baseline
	level   uint8
}

// A run is a stretch of the setter's runes that is shaped as one.
type run struct {
	start, end int
	level      uint8
	script     language.Script
	face       *Face
}

// set lays a paragraph out, in lines no wider than limit.
func (s *setter) set(p *paragraph, f *Font, limit int64) {
	s.decode(p.text)
	if p.level > 0 || s.classes&levelRaisers != 0 {
		s.resolver.resolve(p.text, s.characters, p.level)
	}
	if len(f.faces) > 1 && !s.allPlain {
		s.segment()
	}
	p.glyphs = p.glyphs[:0]
	for start := 0; start < len(s.runes); {
		r := s.runFrom(start, f)
		p.glyphs = s.shape(p.glyphs, r)
		start = r.end
	}
	s.wrap(p, limit)
}

// decode takes a paragraph's text. Each byte that is not UTF-8 becomes the replacement character.
func (s *setter) decode(text string) {
	runes := s.runes[:0]
	characters := s.characters[:0]
	var found classes
	allPlain := true
	for offset, r := range text {
		c := character{traits: traitsOf(r), offset: int32(offset)}
		found |= 1 << c.class
		allPlain = allPlain && c.plain
		if r != '\t' {
			runes = append(runes, r)
			characters = append(characters, c)
			continue
		}
		for range spacesInTab {
			runes = append(runes, ' ')
			characters = append(characters, c)
			c.continues = true
		}
	}
	s.text = text
	s.runes = runes
	s.characters = characters
	s.classes = found
	s.allPlain = allPlain
	s.segmented = false
}

// segment finds where grapheme clusters and lines may start (UAX #29, UAX #14).
func (s *setter) segment() {
	if s.segmented {
		return
	}
	s.segmented = true
	s.segmenter.Init(s.runes)
	clusters := s.segmenter.GraphemeIterator()
	for clusters.Next() {
		cluster := clusters.Grapheme()
		for i := 1; i < len(cluster.Text); i++ {
			s.characters[cluster.Offset+i].continues = true
		}
	}
	lines := s.segmenter.LineIterator()
	for lines.Next() {
		s.characters[lines.Line().Offset].mayStartLine = true
	}
}

// offsetOf returns the byte at which a rune starts, or the text ends.
func (s *setter) offsetOf(index int) int {
	if index == len(s.characters) {
		return len(s.text)
	}
	return int(s.characters[index].offset)
}

// runFrom returns the longest run of one level, script and face that starts at an index.
func (s *setter) runFrom(start int, f *Font) run {
	r := run{start: start, level: s.characters[start].level, script: language.Common, face: f.faces[0]}
	hasChoice := len(f.faces) > 1
	if hasChoice {
		r.face = s.faceAt(start, f)
	}
	for r.end = start; r.end < len(s.characters); r.end++ {
		c := &s.characters[r.end]
		hasScript := c.script != language.Common && !c.continues
		if c.level != r.level || hasScript && r.script != language.Common && c.script != r.script {
			break
		}
		if hasChoice && !c.continues && s.faceAt(r.end, f) != r.face {
			break
		}
		if hasScript {
			r.script = c.script
		}
	}
	return r
}

// faceAt returns the face for the grapheme cluster that a rune is part of.
func (s *setter) faceAt(index int, f *Font) *Face {
	start := index
	for s.characters[start].continues {
		start--
	}
	end := index + 1
	for end < len(s.characters) && s.characters[end].continues {
		end++
	}
	if s.text[s.offsetOf(start)] == '\t' {
		end = start + 1
	}
	return f.faceFor(s.text[s.offsetOf(start):s.offsetOf(end)], s.runes[start:end])
}
