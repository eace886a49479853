package typeset

import "github.com/go-text/typesetting/font/opentype/tables"

// A contextRule is the patterns of a contextual subtable that start at one letter and have an effect.
// OpenType has six formats for those, which all come down to this.
type contextRule struct{ patterns []pattern }

// A pattern is what must stand before a letter and after it, each from the nearest outward.
type pattern struct{ before, after []slot }

// A slot takes the glyphs of a coverage, or else those of a class, or else one glyph.
type slot struct {
	coverage tables.Coverage
	classes  tables.ClassDef
	value    uint16 // the class, or the glyph
}

func (s *slot) takes(id tables.GlyphID) bool {
	switch {
	case s.coverage != nil:
		_, covered := s.coverage.Index(id)
		return covered
	case s.classes != nil:
		class, _ := s.classes.Class(id)
		return class == s.value
	}
	return id == s.value
}

// matches reports whether a pattern fits the letters on the two sides.
func (c *contextRule) matches(before, after []*letter) bool {
	for i := range c.patterns {
		if c.patterns[i].matches(before, after) {
			return true
		}
	}
	return false
}

func (p *pattern) matches(before, after []*letter) bool {
	if len(before) < len(p.before) || len(after) < len(p.after) {
		return false
	}
	for i := range p.after {
		if !p.after[i].takes(after[i].id) {
			return false
		}
	}
	for i := range p.before {
		if !p.before[i].takes(before[len(before)-1-i].id) {
			return false
		}
	}
	return true
}

// substitutionContext reads a contextual subtable of GSUB for a glyph, which has that index in its coverage.
func substitutionContext(subtable tables.GSUBLookup, id tables.GlyphID, index int) *contextRule {
	switch subtable := subtable.(type) {
	case tables.ContextualSubs:
		switch data := subtable.Data.(type) {
		case tables.ContextualSubs1:
			return ruleOfSets(data.SeqRuleSet, index, nil)
		case tables.ContextualSubs2:
			return ruleOfSets(data.ClassSeqRuleSet, classOf(data.ClassDef, id), data.ClassDef)
		case tables.ContextualSubs3:
			return ruleOfCoverages(data.SeqLookupRecords, nil, data.Coverages, nil)
		}
	case tables.ChainedContextualSubs:
		switch data := subtable.Data.(type) {
		case tables.ChainedContextualSubs1:
			return ruleOfChains(data.ChainedSeqRuleSet, index, chainClasses{})
		case tables.ChainedContextualSubs2:
			return ruleOfClassChains(tables.ChainedSequenceContextFormat2(data), id)
		case tables.ChainedContextualSubs3:
			return ruleOfCoverageChain(tables.ChainedSequenceContextFormat3(data))
		}
	}
	return &matchesAlways
}

// positioningContext is the same for GPOS.
func positioningContext(subtable tables.GPOSLookup, id tables.GlyphID, index int) *contextRule {
	switch subtable := subtable.(type) {
	case tables.ContextualPos:
		switch data := subtable.Data.(type) {
		case tables.ContextualPos1:
			return ruleOfSets(data.SeqRuleSet, index, nil)
		case tables.ContextualPos2:
			return ruleOfSets(data.ClassSeqRuleSet, classOf(data.ClassDef, id), data.ClassDef)
		case tables.ContextualPos3:
			return ruleOfCoverages(data.SeqLookupRecords, nil, data.Coverages, nil)
		}
	case tables.ChainedContextualPos:
		switch data := subtable.Data.(type) {
		case tables.ChainedContextualPos1:
			return ruleOfChains(data.ChainedSeqRuleSet, index, chainClasses{})
		case tables.ChainedContextualPos2:
			return ruleOfClassChains(tables.ChainedSequenceContextFormat2(data), id)
		case tables.ChainedContextualPos3:
			return ruleOfCoverageChain(tables.ChainedSequenceContextFormat3(data))
		}
	}
	return &matchesAlways
}

var matchesAlways = contextRule{patterns: []pattern{{}}}

func classOf(classes tables.ClassDef, id tables.GlyphID) int {
	class, _ := classes.Class(id)
	return int(class)
}

func ruleOfSets(sets []tables.SequenceRuleSet, index int, classes tables.ClassDef) *contextRule {
	c := &contextRule{}
	if index >= len(sets) {
		return c
	}
	for _, rule := range sets[index].SeqRule {
		c.add(rule.SeqLookupRecords, pattern{after: valueSlots(rule.InputSequence, classes)})
	}
	return c
}

// chainClasses are those of the three parts of a chain, or nil where it lists glyphs.
type chainClasses struct{ backtrack, input, lookahead tables.ClassDef }

func ruleOfChains(sets []tables.ChainedSequenceRuleSet, index int, classes chainClasses) *contextRule {
	c := &contextRule{}
	if index >= len(sets) {
		return c
	}
	for _, rule := range sets[index].ChainedSeqRules {
		input := valueSlots(rule.InputSequence, classes.input)
		c.add(rule.SeqLookupRecords, pattern{
			before: valueSlots(rule.BacktrackSequence, classes.backtrack),
			after:  append(input, valueSlots(rule.LookaheadSequence, classes.lookahead)...),
		})
	}
	return c
}

func ruleOfClassChains(data tables.ChainedSequenceContextFormat2, id tables.GlyphID) *contextRule {
	classes := chainClasses{
		backtrack: data.BacktrackClassDef,
		input:     data.InputClassDef,
		lookahead: data.LookaheadClassDef,
	}
	return ruleOfChains(data.ChainedClassSeqRuleSet, classOf(data.InputClassDef, id), classes)
}

func ruleOfCoverageChain(data tables.ChainedSequenceContextFormat3) *contextRule {
	return ruleOfCoverages(data.SeqLookupRecords, data.BacktrackCoverages, data.InputCoverages, data.LookaheadCoverages)
}

func ruleOfCoverages(effects []tables.SequenceLookupRecord, backtrack, input, ahead []tables.Coverage) *contextRule {
	c := &contextRule{}
	after := append(coverageSlots(input[1:]), coverageSlots(ahead)...) // the first is the letter itself
	c.add(effects, pattern{before: coverageSlots(backtrack), after: after})
	return c
}

// add leaves out a pattern with no effect. Such a one only keeps others from applying.
func (c *contextRule) add(effects []tables.SequenceLookupRecord, p pattern) {
	if len(effects) > 0 {
		c.patterns = append(c.patterns, p)
	}
}

func valueSlots(values []uint16, classes tables.ClassDef) (slots []slot) {
	for _, value := range values {
		slots = append(slots, slot{classes: classes, value: value})
	}
	return slots
}

func coverageSlots(coverages []tables.Coverage) (slots []slot) {
	for _, coverage := range coverages {
		slots = append(slots, slot{coverage: coverage})
	}
	return slots
}
