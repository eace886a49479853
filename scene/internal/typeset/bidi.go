package typeset

import (
	"slices"

	"golang.org/x/text/unicode/bidi"
)

// The files bidi*.go are the Unicode bidirectional algorithm, UAX #9, whose rules the comments name. It gives each
// character a level, which is odd for right to left. go-text and x/text have it too, but they return only runs of
// one direction, and the order of a line cannot be told from those: a number at level 2 must not merge with the
// Latin word at level 0 after it.

const maxLevel = 125

// classes is a set of bidi classes.
type classes uint32

func (set classes) has(class bidi.Class) bool { return set&(1<<class) != 0 }

const (
	isolateStarts   classes = 1<<bidi.LRI | 1<<bidi.RLI | 1<<bidi.FSI
	isolateMarks    classes = isolateStarts | 1<<bidi.PDI
	embeddingStarts classes = 1<<bidi.LRE | 1<<bidi.RLE | 1<<bidi.LRO | 1<<bidi.RLO
	removed         classes = embeddingStarts | 1<<bidi.PDF | 1<<bidi.BN // by X9
	neutrals        classes = isolateMarks | 1<<bidi.B | 1<<bidi.S | 1<<bidi.WS | 1<<bidi.ON
	rightToLeft     classes = 1<<bidi.R | 1<<bidi.AL

	// Without one of these, all of a paragraph that runs from left to right has level 0.
	levelRaisers classes = rightToLeft | 1<<bidi.AN | isolateStarts | embeddingStarts
)

// firstStrong returns the level that text's first strong character gives it, if it has one (P2, P3).
func firstStrong(text string) (level uint8, found bool) {
	isolates := 0
	for _, r := range text {
		class := traitsOf(r).class
		switch {
		case isolateStarts.has(class):
			isolates++
		case class == bidi.PDI:
			isolates = max(isolates-1, 0)
		case isolates > 0:
		case class == bidi.L:
			return 0, true
		case rightToLeft.has(class):
			return 1, true
		}
	}
	return 0, false
}

func directionOf(level uint8) bidi.Class {
	if level%2 == 0 {
		return bidi.L
	}
	return bidi.R
}

// A resolver finds the levels of a paragraph's characters. It keeps its memory for the next.
type resolver struct {
	characters []character
	base       uint8

	states     []bidiState // for each character
	unmatched  []int       // the starts of isolates
	embeddings []embedding
	sequence   sequence
}

// A bidiState is what the rules have made of a character so far.
type bidiState struct {
	class    bidi.Class
	level    uint8 // of its embedding
	partner  int   // the PDI that ends the isolate that it starts; zero for none
	resolved bool
}

// An embedding is an entry of the directional status stack.
type embedding struct {
	level     uint8
	overrides bool
	isolates  bool
}

// resolve sets the level of each character of text, in a paragraph of that level.
func (r *resolver) resolve(text string, characters []character, base uint8) {
	r.characters = characters
	r.base = base
	r.matchIsolates()
	r.findEmbeddings(text)

	before := base
	for i := range r.states {
		state := &r.states[i]
		if removed.has(characters[i].class) {
			characters[i].level = base
			if i > 0 {
				characters[i].level = characters[i-1].level
			}
			continue
		}
		if !state.resolved {
			r.resolveSequence(i, before)
		}
		before = state.level
	}
	r.resetSpaces()
}

// matchIsolates starts the states afresh, and pairs the marks of isolates (BD9).
func (r *resolver) matchIsolates() {
	r.states = r.states[:0]
	r.unmatched = r.unmatched[:0]
	for i, c := range r.characters {
		r.states = append(r.states, bidiState{class: c.class})
		last := len(r.unmatched) - 1
		switch {
		case isolateStarts.has(c.class):
			r.unmatched = append(r.unmatched, i)
		case c.class == bidi.PDI && last >= 0:
			r.states[r.unmatched[last]].partner = i
			r.unmatched = r.unmatched[:last]
		}
	}
}

// findEmbeddings follows the explicit marks of direction (X1 to X8).
func (r *resolver) findEmbeddings(text string) {
	stack := r.embeddings[:0]
	stack = append(stack, embedding{level: r.base})
	var isolates, excessIsolates, excessEmbeddings int
	for i, c := range r.characters {
		switch {
		case c.class == bidi.PDI && excessIsolates > 0:
			excessIsolates--
		case c.class == bidi.PDI && isolates > 0:
			for !stack[len(stack)-1].isolates {
				stack = stack[:len(stack)-1]
			}
			stack = stack[:len(stack)-1]
			isolates--
			excessEmbeddings = 0
		case c.class != bidi.PDF || excessIsolates > 0:
		case excessEmbeddings > 0:
			excessEmbeddings--
		case len(stack) > 1 && !stack[len(stack)-1].isolates:
			stack = stack[:len(stack)-1]
		}

		outer := stack[len(stack)-1]
		r.states[i].level = outer.level
		if outer.overrides {
			r.states[i].class = directionOf(outer.level)
		}
		if !(isolateStarts | embeddingStarts).has(c.class) {
			continue
		}

		inner := embedding{level: maxLevel + 1, isolates: isolateStarts.has(c.class)}
		if excessIsolates == 0 && excessEmbeddings == 0 {
			inner.level = r.levelAfter(text, i, outer.level)
			inner.overrides = c.class == bidi.LRO || c.class == bidi.RLO
		}
		switch {
		case inner.level <= maxLevel:
			stack = append(stack, inner)
			if inner.isolates {
				isolates++
			}
		case inner.isolates:
			excessIsolates++
		case excessIsolates == 0:
			excessEmbeddings++
		}
	}
	r.embeddings = stack
}

// levelAfter returns the level of what the mark at an index embeds or isolates.
func (r *resolver) levelAfter(text string, index int, outer uint8) uint8 {
	class := r.characters[index].class
	isRightToLeft := class == bidi.RLE || class == bidi.RLO || class == bidi.RLI
	if class == bidi.FSI {
		end := len(text)
		partner := r.states[index].partner
		if partner > 0 {
			end = int(r.characters[partner].offset)
		}
		level, _ := firstStrong(text[int(r.characters[index].offset)+len("\u2068") : end])
		isRightToLeft = level == 1
	}
	if isRightToLeft {
		return (outer + 1) | 1
	}
	return (outer + 2) &^ 1
}

// resolveSequence gathers the isolating run sequence that starts at an index, after a character of the
// embedding level before, and gives it its levels (BD13, X10).
func (r *resolver) resolveSequence(first int, before uint8) {
	level := r.states[first].level
	after := r.base
	s := &r.sequence
	s.members = s.members[:0]
	for i := first; i < len(r.states); {
		state := &r.states[i]
		state.resolved = true
		s.members = append(s.members, member{traits: r.characters[i].traits, index: i, now: state.class})

		next := i + 1
		for next < len(r.states) && removed.has(r.characters[next].class) {
			next++
		}
		switch {
		case next == len(r.states) || r.states[next].level == level:
			i = next
		case state.partner > 0:
			i = state.partner
		case isolateStarts.has(r.characters[i].class):
			i = len(r.states)
		default:
			after = r.states[next].level
			i = len(r.states)
		}
	}

	s.direction = directionOf(level)
	s.before = directionOf(max(level, before))
	s.after = directionOf(max(level, after))
	s.resolve()
	for _, m := range s.members {
		r.characters[m.index].level = m.levelIn(level)
	}
}

// resetSpaces gives the paragraph's level to tabs, and to the spaces before them and before its end (L1).
func (r *resolver) resetSpaces() {
	trailing := true
	for i, c := range slices.Backward(r.characters) {
		isBlank := c.class == bidi.WS || (isolateMarks | removed).has(c.class)
		trailing = trailing && isBlank || c.class == bidi.S || c.class == bidi.B
		if trailing {
			r.characters[i].level = r.base
		}
	}
}

// reorder turns a line's glyphs from the order in which they are read into that from left to right (L2).
func reorder(glyphs []glyph) {
	var highest uint8
	for i := range glyphs {
		highest = max(highest, glyphs[i].level)
	}
	for level := highest; level > 0; level-- {
		start := 0
		for end := 0; end <= len(glyphs); end++ {
			if end == len(glyphs) || glyphs[end].level < level {
				slices.Reverse(glyphs[start:end])
				start = end + 1
			}
		}
	}
}
