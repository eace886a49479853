package typeset

import (
	"encoding/binary"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
)

const (
	contextLength = 5 // how many runes HarfBuzz looks at on each side of a run

	maxCachedRun    = 256     // in runes
	maxCachedGlyphs = 1 << 15 // for each face
)

// A runCache holds runs as HarfBuzz has shaped them, by all that it was given. Their clusters count from their start.
type runCache struct {
	runs   map[string][]glyph
	glyphs int
}

func (c *runCache) add(key []byte, glyphs []glyph) {
	if c.runs == nil || c.glyphs > maxCachedGlyphs {
		*c = runCache{runs: map[string][]glyph{}}
	}
	c.runs[string(key)] = glyphs
	c.glyphs += len(glyphs) + 1
}

// shape appends a run's glyphs, in the order in which they are read. A run that the face is too
// damaged to shape becomes placeholders.
func (s *setter) shape(glyphs []glyph, r run) []glyph {
	shaped, err := s.tryToShape(glyphs, r)
	if err == nil {
		return shaped
	}
	r.face.buffer = harfbuzz.NewBuffer()
	for i := r.start; i < r.end; i++ {
		glyphs = append(glyphs, glyph{face: r.face, cluster: int32(i), advance: em / 2, level: r.level})
	}
	return glyphs
}

func (s *setter) tryToShape(glyphs []glyph, r run) (shaped []glyph, err error) {
	defer reportDamage(&err)
	shaped, isSimple := s.shapeQuickly(glyphs, r)
	if isSimple {
		return shaped, nil
	}
	for _, g := range s.recall(r) {
		g.cluster += int32(r.start)
		g.level = r.level
		glyphs = append(glyphs, g)
	}
	return glyphs, nil
}

// recall returns a run as HarfBuzz shapes it, from the cache if it can.
func (s *setter) recall(r run) []glyph {
	from, to := s.contextOf(r)
	if r.end-r.start > maxCachedRun {
		return s.shapeFully(r, from, to)
	}
	s.key = binary.LittleEndian.AppendUint32(s.key[:0], uint32(r.script))
	s.key = append(s.key, r.level%2, byte(r.start-from), byte(to-r.end))
	for _, character := range s.runes[from:to] {
		s.key = utf8.AppendRune(s.key, character)
	}
	glyphs, known := r.face.runs.runs[string(s.key)]
	if !known {
		glyphs = s.shapeFully(r, from, to)
		r.face.runs.add(s.key, glyphs)
	}
	return glyphs
}

// contextOf returns the stretch around a run that can change its shape. HarfBuzz looks there only for a letter
// that joins the run's, and stops at a digit or at ASCII. So the words beside a changing number stay the same run.
func (s *setter) contextOf(r run) (from, to int) {
	mayJoin := func(neighbour rune) bool { return neighbour >= utf8.RuneSelf && !unicode.IsDigit(neighbour) }
	from = r.start
	for from > max(r.start-contextLength, 0) && mayJoin(s.runes[from-1]) {
		from--
	}
	to = r.end
	for to < min(r.end+contextLength, len(s.runes)) && mayJoin(s.runes[to]) {
		to++
	}
	return from, to
}

// shapeFully has HarfBuzz shape a run, within a stretch of the runes. It names no language, so a font shows the
// forms that it was made for: Japanese ones in a Japanese font.
func (s *setter) shapeFully(r run, from, to int) []glyph {
	isRightToLeft := r.level%2 == 1
	buffer := r.face.buffer
	buffer.Clear()
	buffer.AddRunes(s.runes[from:to], r.start-from, r.end-r.start)
	buffer.Props = harfbuzz.SegmentProperties{Script: r.script, Direction: harfbuzz.LeftToRight}
	if isRightToLeft {
		buffer.Props.Direction = harfbuzz.RightToLeft
	}
	buffer.Shape(r.face.shaper, nil)

	glyphs := make([]glyph, len(buffer.Info))
	for i, info := range buffer.Info {
		index := from + info.Cluster
		glyphs[i] = glyph{
			face:    r.face,
			id:      info.Glyph,
			cluster: int32(index - r.start),
			advance: buffer.Pos[i].XAdvance,
			dx:      buffer.Pos[i].XOffset,
			dy:      buffer.Pos[i].YOffset,
		}
		if info.Glyph == 0 && unicode.Is(unicode.Zs, s.runes[index]) { // a missing space needs no placeholder
			glyphs[i].id = font.EmptyGlyph
		}
	}
	if isRightToLeft {
		slices.Reverse(glyphs)
	}
	return glyphs
}
