package typeset

import (
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// This file and quick_*.go shape most text many times faster than HarfBuzz, with no allocation and the same result.
//
// For plain characters of a simple script, from left to right, HarfBuzz does no more than take each one's glyph and
// apply the font's lookups in order. A lookup can start only at a glyph in its coverage, and with no marks about it
// sees just the neighbours. So each letter lists the few subtables that it can set off. Single substitutions,
// ligatures and kerning are applied here. If a lookup of any other kind would do something, the run is left
// to HarfBuzz.

// A substitution is a subtable of GSUB that covers a letter. It has one of the last three fields.
type substitution struct {
	turn int // of its lookup

	single    tables.GlyphID
	ligatures []tables.Ligature
	context   *contextRule
}

const noTurn = math.MaxInt

// findSubstitutions reports false if the letter sets off one of another kind.
func (p *plan) findSubstitutions(l *letter) bool {
	for turn, number := range p.substitutions {
		lookup := p.face.GSUB.Lookups[number]
		for _, subtable := range lookup.Subtables {
			index, covered := subtable.Cov().Index(l.id)
			if !covered {
				continue
			}
			l.ignores |= ignoredBy(lookup.LookupOptions)
			found := substitution{turn: turn}
			switch subtable := subtable.(type) {
			case tables.SingleSubs:
				found.single = substitute(subtable.Data, l.id, index)
			case tables.LigatureSubs:
				found.ligatures = subtable.LigatureSets[index].Ligatures
			case tables.ContextualSubs, tables.ChainedContextualSubs:
				found.context = substitutionContext(subtable, l.id, index)
			}
			if found.single == 0 && found.ligatures == nil && found.context == nil {
				return false
			}
			l.substitutions = append(l.substitutions, found)
		}
	}
	return true
}

// substitute returns what a single substitution makes of a glyph, which has that index in its coverage.
func substitute(data tables.SingleSubstData, id tables.GlyphID, index int) tables.GlyphID {
	switch data := data.(type) {
	case tables.SingleSubstData1:
		return id + tables.GlyphID(data.DeltaGlyphID)
	case tables.SingleSubstData2:
		return data.SubstituteGlyphIDs[index]
	}
	return 0
}

// A quickRun is a run on its way through a plan.
type quickRun struct {
	*plan
	letters []*letter
	glyphs  []glyph // for each letter

	// Of all the letters that it has had:
	allUsable        bool
	classes, ignored tables.GlyphProps
}

// shapeQuickly appends a run's glyphs, or reports false if it needs HarfBuzz.
func (s *setter) shapeQuickly(glyphs []glyph, r run) ([]glyph, bool) {
	if r.level%2 == 1 {
		return nil, false
	}
	q := quickRun{plan: r.face.planFor(r.script), letters: s.letters[:0], allUsable: true}
	if !q.usable {
		return nil, false
	}
	first := len(glyphs)
	for i := r.start; i < r.end && q.allUsable; i++ {
		q.letters = append(q.letters, q.admit(q.letterFor(s.runes[i])))
		glyphs = append(glyphs, glyph{face: r.face, cluster: int32(i), level: r.level})
	}
	s.letters = q.letters
	q.glyphs = glyphs[first:]

	for turn := q.turnAfter(-1); turn != noTurn && q.allUsable; turn = q.turnAfter(turn) {
		if !q.substitute(turn) {
			return nil, false
		}
	}
	if !q.allUsable || q.classes&q.ignored != 0 {
		return nil, false
	}
	for i, l := range q.letters {
		g := &q.glyphs[i]
		g.id = font.GID(l.id)
		g.advance = l.advance
		g.dx = l.dx
		g.dy = l.dy
	}
	return glyphs[:first+len(q.glyphs)], q.position()
}

func (q *quickRun) admit(l *letter) *letter {
	q.allUsable = q.allUsable && l.usable
	q.classes |= l.class
	q.ignored |= l.ignores
	return l
}

// turnAfter returns the next lookup that one of the letters can set off.
func (q *quickRun) turnAfter(done int) int {
	next := noTurn
	for _, l := range q.letters {
		for i := range l.substitutions {
			turn := l.substitutions[i].turn
			if turn > done {
				next = min(next, turn)
				break
			}
		}
	}
	return next
}

// substitute applies one lookup from left to right. It reports false if a contextual rule matches.
func (q *quickRun) substitute(turn int) bool {
	kept := 0
	for i := 0; i < len(q.letters); {
		result, length := q.match(turn, q.letters[:kept], q.letters[i:])
		if result == nil {
			return false
		}
		q.letters[kept] = q.admit(result)
		q.glyphs[kept].cluster = q.glyphs[i].cluster
		kept++
		i += length
	}
	q.letters = q.letters[:kept]
	q.glyphs = q.glyphs[:kept]
	return true
}

// match returns what a lookup makes of the first of the rest, and how many letters that takes.
// The result is nil if a contextual rule matches.
func (q *quickRun) match(turn int, before, rest []*letter) (result *letter, length int) {
	for i := range rest[0].substitutions {
		s := &rest[0].substitutions[i]
		switch {
		case s.turn != turn:
		case s.single != 0:
			return q.letterOf(s.single), 1
		case s.context != nil && s.context.matches(before, rest[1:]):
			return nil, 0
		default:
			for _, ligature := range s.ligatures {
				if startsWith(rest[1:], ligature.ComponentGlyphIDs) {
					return q.letterOf(ligature.LigatureGlyph), 1 + len(ligature.ComponentGlyphIDs)
				}
			}
		}
	}
	return rest[0], 1
}

func startsWith(letters []*letter, ids []tables.GlyphID) bool {
	if len(letters) < len(ids) {
		return false
	}
	for i, id := range ids {
		if letters[i].id != id {
			return false
		}
	}
	return true
}
