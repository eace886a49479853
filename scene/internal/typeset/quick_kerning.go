package typeset

import (
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// pairSlots is how many pairs a plan remembers. Each has one slot, which it takes from any other.
const (
	pairSlotBits = 11
	pairSlots    = 1 << pairSlotBits
)

// A kerning is a subtable of pairs that covers a letter.
type kerning struct {
	turn  int // of its lookup
	index int // of the letter, in its coverage
	pairs tables.PairPosData
}

// A pair is what all the lookups do to two neighbours.
type pair struct {
	left, right *letter
	usable      bool

	advance, dx, dy int32 // of the left one
	rightShift      int32 // of the right one, which adds to its advance too
}

// findPositionings moves the letter as it is moved wherever it stands, and lists the rest.
// It reports false if the letter attaches to its neighbours.
func (p *plan) findPositionings(l *letter) bool {
	for turn, number := range p.positionings {
		lookup := p.face.GPOS.Lookups[number]
	subtables:
		for _, subtable := range lookup.Subtables {
			index, covered := subtable.Cov().Index(l.id)
			if !covered {
				continue
			}
			l.ignores |= ignoredBy(lookup.LookupOptions)
			switch subtable := subtable.(type) {
			case tables.SinglePos:
				value := singleValue(subtable.Data, index)
				l.advance += p.face.toLayout(value.XAdvance)
				l.dx += p.face.toLayout(value.XPlacement)
				l.dy += p.face.toLayout(value.YPlacement)
				break subtables
			case tables.PairPos:
				l.kernings = append(l.kernings, kerning{turn: turn, index: index, pairs: subtable.Data})
			case tables.ContextualPos, tables.ChainedContextualPos:
				l.contexts = append(l.contexts, *positioningContext(subtable, l.id, index))
			default:
				return false
			}
		}
	}
	return true
}

func singleValue(data tables.SinglePosData, index int) tables.ValueRecord {
	switch data := data.(type) {
	case tables.SinglePosData1:
		return data.ValueRecord
	case tables.SinglePosData2:
		return data.ValueRecords[index]
	}
	return tables.ValueRecord{}
}

// position kerns the glyphs. It reports false if they need more than that.
func (q *quickRun) position() bool {
	for i, l := range q.letters {
		for c := range l.contexts {
			if l.contexts[c].matches(q.letters[:i], q.letters[i+1:]) {
				return false
			}
		}
		if i+1 == len(q.letters) || len(l.kernings) == 0 && len(q.kerns) == 0 {
			continue
		}
		kerned := q.pairOf(l, q.letters[i+1])
		if !kerned.usable {
			return false
		}
		left, right := &q.glyphs[i], &q.glyphs[i+1]
		left.advance += kerned.advance
		left.dx += kerned.dx
		left.dy += kerned.dy
		right.advance += kerned.rightShift
		right.dx += kerned.rightShift
	}
	return true
}

func (p *plan) pairOf(left, right *letter) *pair {
	const mixer = 0x9e3779b1 // the golden ratio, which spreads near numbers apart
	if p.pairs == nil {
		p.pairs = new([pairSlots]pair)
	}
	both := uint32(left.id)<<16 | uint32(right.id)
	slot := &p.pairs[both*mixer>>(32-pairSlotBits)]
	if slot.left != left || slot.right != right {
		*slot = p.kern(left, right)
	}
	return slot
}

// kern adds up the first subtable of each lookup that has the pair, and the kern table.
func (p *plan) kern(left, right *letter) pair {
	sum := pair{left: left, right: right, usable: true}
	done := -1
	for _, k := range left.kernings {
		if k.turn == done {
			continue
		}
		value, rightFormat, found := k.find(left.id, right.id)
		if !found {
			continue
		}
		done = k.turn
		sum.usable = sum.usable && rightFormat == 0 // or else the right one starts no pair of its own
		sum.advance += p.face.toLayout(value.XAdvance)
		sum.dx += p.face.toLayout(value.XPlacement)
		sum.dy += p.face.toLayout(value.YPlacement)
	}
	for _, list := range p.kerns {
		whole := p.face.toLayout(list.KernPair(font.GID(left.id), font.GID(right.id)))
		half := whole >> 1
		sum.advance += half
		sum.rightShift += whole - half
	}
	return sum
}

func (k kerning) find(left, right tables.GlyphID) (_ tables.ValueRecord, rightFormat tables.ValueFormat, found bool) {
	switch pairs := k.pairs.(type) {
	case tables.PairPosData1:
		record, listed := pairs.PairSets[k.index].FindGlyph(right)
		return record.ValueRecord1, pairs.ValueFormat2, listed
	case tables.PairPosData2:
		leftClass, _ := pairs.ClassDef1.Class(left)
		rightClass, listed := pairs.ClassDef2.Class(right)
		return pairs.Record(leftClass, rightClass).ValueRecord1, pairs.ValueFormat2, listed
	}
	return tables.ValueRecord{}, 0, false
}
