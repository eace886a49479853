package typeset

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// A stop is a place at which a caret can stand: before a grapheme cluster, or at the end of a paragraph.
type stop struct {
	index int     // in the block's text
	x     float64 // in the layout's units, from the left end of its line
}

// The stops of the line that was last asked about, by rising index.
type stops struct {
	line     *line
	list     []stop
	clusters []cluster // scratch
}

// A cluster is the glyphs that together stand for some characters, such as a ligature.
type cluster struct {
	start    int   // in its paragraph's text
	from, to int64 // its edges, in the direction in which it is read
}

// Caret returns the top of a caret before the character at a byte of the text, and its height. That is on the right
// of a character that is read from the right.
func (b *Block) Caret(index int) (x, top, height float32) {
	number, at := b.find(index)
	_, l := b.line(number)
	x = float32((b.stopsOf(number)[at].x + b.indent(l)) * b.unit())
	height = float32(b.lineHeight())
	return x, float32(number) * height, height
}

// IndexAt returns the index whose caret is nearest to a point, on the nearest line.
func (b *Block) IndexAt(x, y float32) int {
	number := b.lineNear(float64(y))
	_, l := b.line(number)
	along := float64(x)/b.unit() - b.indent(l)
	along = min(max(along, math.MinInt64>>16), math.MaxInt64>>16) // from infinitely far, all are as near
	nearest := slices.MinFunc(b.stopsOf(number), func(one, other stop) int {
		return cmp.Compare(math.Abs(one.x-along), math.Abs(other.x-along))
	})
	return nearest.index
}

// Step returns the index that lies a number of grapheme clusters after another, or before it. A line end is one.
func (b *Block) Step(index, count int) int {
	number, at := b.find(index)
	at += min(max(count, -math.MaxInt32/2), math.MaxInt32/2)
	for at < 0 && number > 0 {
		number--
		at += len(b.stopsOf(number))
	}
	for at >= len(b.stopsOf(number)) && number < b.lines-1 {
		at -= len(b.stopsOf(number))
		number++
	}
	list := b.stopsOf(number)
	return list[min(max(at, 0), len(list)-1)].index
}

// find returns the line that has an index, and which of its stops is the last that is not after that.
func (b *Block) find(index int) (number, at int) {
	index = max(index, 0)
	after := sort.Search(len(b.paragraphs), func(i int) bool { return b.paragraphs[i].start > index })
	p := &b.paragraphs[after-1]
	after = sort.Search(len(p.lines), func(i int) bool { return p.start+p.lines[i].start > index })
	number = p.firstLine + after - 1
	list := b.stopsOf(number)
	after = sort.Search(len(list), func(i int) bool { return list[i].index > index })
	return number, after - 1
}

// stopsOf returns those of a line, of which there is one at least.
func (b *Block) stopsOf(number int) []stop {
	p, l := b.line(number)
	if b.stops.line != l {
		b.stops.line = l
		b.stops.findClusters(p, l)
		b.stops.divideClusters(p, l)
	}
	return b.stops.list
}

// findClusters lists a line's in the order in which they are read.
func (s *stops) findClusters(p *paragraph, l *line) {
	s.clusters = s.clusters[:0]
	glyphs := p.glyphsOf(l)
	for len(glyphs) > 0 {
		first := glyphs[0]
		count := 1
		for count < len(glyphs) && glyphs[count].cluster == first.cluster {
			count++
		}
		c := cluster{start: int(first.cluster), from: first.pen, to: first.pen + sumAdvances(glyphs[:count])}
		if first.level%2 == 1 {
			c.from, c.to = c.to, c.from
		}
		s.clusters = append(s.clusters, c)
		glyphs = glyphs[count:]
	}
	if len(s.clusters) == 0 {
		s.clusters = append(s.clusters, cluster{})
	}
	slices.SortFunc(s.clusters, func(one, other cluster) int { return cmp.Compare(one.start, other.start) })
}

// divideClusters shares the width of each among the grapheme clusters that start in it.
func (s *stops) divideClusters(p *paragraph, l *line) {
	s.listGraphemes(p.text[l.start:l.end], p.start+l.start)
	rest := s.list
	for i, c := range s.clusters {
		end := l.end
		if i+1 < len(s.clusters) {
			end = s.clusters[i+1].start
		}
		count := 0
		for count < len(rest) && rest[count].index < p.start+end {
			count++
		}
		for part := range count {
			rest[part].x = float64(c.from) + float64(c.to-c.from)*float64(part)/float64(count)
		}
		rest = rest[count:]
	}
	if l.end == len(p.text) {
		last := s.clusters[len(s.clusters)-1]
		s.list = append(s.list, stop{index: p.start + l.end, x: float64(last.to)})
	}
}

// listGraphemes makes a stop for each grapheme cluster of text, which starts at that index.
func (s *stops) listGraphemes(text string, start int) {
	mutex.Lock()
	defer mutex.Unlock()
	shared.decode(text)
	if !shared.allPlain {
		shared.segment()
	}
	s.list = s.list[:0]
	for _, c := range shared.characters {
		if !c.continues {
			s.list = append(s.list, stop{index: start + int(c.offset)})
		}
	}
}
