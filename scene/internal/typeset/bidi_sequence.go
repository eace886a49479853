package typeset

import (
	"cmp"
	"slices"

	"golang.org/x/text/unicode/bidi"
)

const maxOpenBrackets = 63

// A sequence is the characters of one embedding level that see each other as neighbours.
type sequence struct {
	members       []member
	direction     bidi.Class // of its embedding: L or R, as are the next two
	before, after bidi.Class // what lies beyond its ends

	open  []int // brackets
	pairs []bracketPair
}

// A member is a character of a sequence.
type member struct {
	*traits
	index int        // in the paragraph
	now   bidi.Class // its class, after the rules so far
}

type bracketPair struct{ open, close int }

// resolve leaves each member with the class L, R, EN or AN.
func (s *sequence) resolve() {
	s.resolveMarksAndArabic()
	s.resolveSeparators()
	s.resolveNumbers()
	s.findBrackets()
	for _, pair := range s.pairs {
		s.resolveBrackets(pair)
	}
	s.resolveNeutrals()
}

// resolveMarksAndArabic has marks follow their base, and digits after Arabic letters count as Arabic (W1 to W3).
func (s *sequence) resolveMarksAndArabic() {
	previous := s.before
	strong := s.before
	for i := range s.members {
		m := &s.members[i]
		if m.now == bidi.NSM {
			m.now = previous
		}
		previous = m.now
		if isolateMarks.has(m.now) {
			previous = bidi.ON
		}
		switch {
		case m.now == bidi.L || m.now == bidi.R:
			strong = m.now
		case m.now == bidi.AL:
			strong = bidi.AL
			m.now = bidi.R
		case m.now == bidi.EN && strong == bidi.AL:
			m.now = bidi.AN
		}
	}
}

// resolveSeparators makes the likes of "," and "%" part of the numbers that they touch (W4, W5).
func (s *sequence) resolveSeparators() {
	for i := 1; i < len(s.members)-1; i++ {
		m := &s.members[i]
		number := s.members[i-1].now
		joinsEuropean := number == bidi.EN && (m.now == bidi.ES || m.now == bidi.CS)
		joinsArabic := number == bidi.AN && m.now == bidi.CS
		if (joinsEuropean || joinsArabic) && s.members[i+1].now == number {
			m.now = number
		}
	}
	s.resolveStretches(1<<bidi.ET, func(before, after bidi.Class) bidi.Class {
		if before == bidi.EN || after == bidi.EN {
			return bidi.EN
		}
		return bidi.ON
	})
}

// resolveNumbers makes the other separators neutral, and digits after Latin letters Latin (W6, W7).
func (s *sequence) resolveNumbers() {
	strong := s.before
	for i := range s.members {
		m := &s.members[i]
		switch {
		case m.now == bidi.ES || m.now == bidi.CS:
			m.now = bidi.ON
		case m.now == bidi.L || m.now == bidi.R:
			strong = m.now
		case m.now == bidi.EN && strong == bidi.L:
			m.now = bidi.L
		}
	}
}

// pull returns the direction in which a class draws neutrals, or ON for none. Numbers pull as R does.
func pull(class bidi.Class) bidi.Class {
	switch class {
	case bidi.L:
		return bidi.L
	case bidi.R, bidi.EN, bidi.AN:
		return bidi.R
	}
	return bidi.ON
}

// findBrackets lists the pairs by where they open (BD16).
func (s *sequence) findBrackets() {
	s.open = s.open[:0]
	s.pairs = s.pairs[:0]
	for i, m := range s.members {
		if m.bracket == 0 || m.now != bidi.ON {
			continue
		}
		if m.opens && len(s.open) == maxOpenBrackets {
			s.pairs = s.pairs[:0]
			return
		}
		if m.opens {
			s.open = append(s.open, i)
			continue
		}
		for depth, opening := range slices.Backward(s.open) {
			if s.members[opening].bracket == m.bracket {
				s.pairs = append(s.pairs, bracketPair{open: opening, close: i})
				s.open = s.open[:depth]
				break
			}
		}
	}
	slices.SortFunc(s.pairs, func(a, b bracketPair) int { return cmp.Compare(a.open, b.open) })
}

// resolveBrackets gives both of a pair one direction, by what they hold and what comes before (N0).
func (s *sequence) resolveBrackets(pair bracketPair) {
	direction := bidi.ON
	for _, m := range s.members[pair.open+1 : pair.close] {
		if pull(m.now) != bidi.ON && direction != s.direction {
			direction = pull(m.now)
		}
	}
	if direction == bidi.ON {
		return
	}
	if direction != s.direction {
		direction = s.pullBefore(pair.open)
	}
	for _, i := range [...]int{pair.open, pair.close} {
		s.members[i].now = direction
		for i++; i < len(s.members) && s.members[i].class == bidi.NSM; i++ {
			s.members[i].now = direction
		}
	}
}

func (s *sequence) pullBefore(index int) bidi.Class {
	for _, m := range slices.Backward(s.members[:index]) {
		if pull(m.now) != bidi.ON {
			return pull(m.now)
		}
	}
	return s.before
}

// resolveNeutrals gives them the direction that both sides agree on, or else the embedding's (N1, N2).
func (s *sequence) resolveNeutrals() {
	s.resolveStretches(neutrals, func(before, after bidi.Class) bidi.Class {
		if pull(before) == pull(after) {
			return pull(before)
		}
		return s.direction
	})
}

// resolveStretches gives each stretch of some classes the class that a rule finds from its two neighbours.
func (s *sequence) resolveStretches(of classes, rule func(before, after bidi.Class) bidi.Class) {
	before := s.before
	start := 0
	for end := 0; end <= len(s.members); end++ {
		after := s.after
		if end < len(s.members) {
			after = s.members[end].now
		}
		if of.has(after) {
			continue
		}
		for i := start; i < end; i++ {
			s.members[i].now = rule(before, after)
		}
		before = after
		start = end + 1
	}
}

// levelIn returns the level of a resolved member, in an embedding of that level (I1, I2).
func (m member) levelIn(embedding uint8) uint8 {
	switch {
	case m.now == directionOf(embedding):
		return embedding
	case m.now == bidi.R || embedding%2 == 1:
		return embedding + 1
	}
	return embedding + 2
}
