package typeset

// A paragraph is the text between two line ends.
type paragraph struct {
	text  string
	level uint8 // 1 if it runs from right to left

	start     int // of its text, in the block's
	firstLine int // of the block's

	*layout
}

// A layout depends on nothing but a paragraph's text and level, the font, and the limit to its width.
type layout struct {
	glyphs []glyph // line by line, each from left to right
	lines  []line  // at least one
	width  int64
}

// A line is a part of a paragraph.
type line struct {
	start, end           int // in its text
	firstGlyph, endGlyph int
	width                int64 // without the spaces at which it was wrapped
}

func (p *paragraph) glyphsOf(l *line) []glyph { return p.glyphs[l.firstGlyph:l.endGlyph] }

func sumAdvances(glyphs []glyph) (sum int64) {
	for i := range glyphs {
		sum += int64(glyphs[i].advance)
	}
	return sum
}

// wrap cuts the paragraph's glyphs into lines, and gives them their places.
func (s *setter) wrap(p *paragraph, limit int64) {
	p.lines = p.lines[:0]
	p.width = 0
	if sumAdvances(p.glyphs) <= limit {
		s.addLine(p, len(p.glyphs), limit)
		return
	}
	s.segment()
	for first := 0; first < len(p.glyphs); {
		first += s.fit(p.glyphs[first:], limit)
		s.addLine(p, first, limit)
	}
}

// fit returns how many of the glyphs go on a line: whole words, or else whole clusters, and one at least.
func (s *setter) fit(glyphs []glyph, limit int64) int {
	var width int64
	var words, clusters int
	for i := range glyphs {
		c := &s.characters[glyphs[i].cluster]
		if i > 0 && glyphs[i].cluster != glyphs[i-1].cluster && !c.continues {
			clusters = i
			if c.mayStartLine {
				words = i
			}
		}
		width += int64(glyphs[i].advance)
		switch {
		case width <= limit || c.isSpace():
		case words > 0:
			return words
		case clusters > 0:
			return clusters
		}
	}
	return len(glyphs)
}

// addLine finishes the next line, which ends before a glyph.
func (s *setter) addLine(p *paragraph, endGlyph int, limit int64) {
	l := line{end: len(p.text), endGlyph: endGlyph}
	if len(p.lines) > 0 {
		previous := p.lines[len(p.lines)-1]
		l.start = previous.end
		l.firstGlyph = previous.endGlyph
	}
	glyphs := p.glyphsOf(&l)

	inked := len(glyphs)
	for inked > 0 && s.characters[glyphs[inked-1].cluster].isSpace() {
		inked--
		glyphs[inked].level = p.level // by L1 of the bidirectional algorithm
	}
	l.width = sumAdvances(glyphs[:inked])
	whole := l.width + sumAdvances(glyphs[inked:])
	if endGlyph < len(p.glyphs) {
		l.end = s.offsetOf(int(p.glyphs[endGlyph].cluster))
	} else {
		l.width = max(l.width, min(whole, limit)) // spaces that were typed last count, as far as they fit
	}

	reorder(glyphs)
	var pen int64
	if p.level == 1 {
		pen = l.width - whole // spaces that do not count hang out on the left
	}
	for i := range glyphs {
		g := &glyphs[i]
		g.cluster = s.characters[g.cluster].offset
		g.pen = pen
		pen += int64(g.advance)
	}
	p.lines = append(p.lines, l)
	p.width = max(p.width, l.width)
}
