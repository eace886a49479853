package timing

import (
	"cmp"
	"slices"
)

// causeNotKept stands for that of a hitch which is neither among the latest nor among the worst.
const causeNotKept = "cause not kept"

// A KeptGroup is a group of hitches, and those of them that a report holds one by one.
type KeptGroup struct {
	HitchGroup
	Kept []Hitch // in the order that they came
}

// HitchesByCause returns the summary's groups, each with what there is of its hitches: the latest, and the
// worst. An older file has only its worst and no groups, so those are made of them, and count no others.
func (r *Report) HitchesByCause() []KeptGroup {
	groups, strays := sortInto(r.Summary.Groups, r.keptHitches())
	log := hitchLog{latest: strays}
	more, _ := sortInto(log.groups(), strays)
	return append(groups, more...)
}

// sortInto gives each hitch to its group, and returns those that have none.
func sortInto(groups []HitchGroup, hitches []Hitch) (filled []KeptGroup, strays []Hitch) {
	for _, group := range groups {
		filled = append(filled, KeptGroup{HitchGroup: group})
	}
	for _, h := range hitches {
		takes := func(g HitchGroup) bool { return g.Name != otherCauses && g.Worst.sameCause(h) }
		at := slices.IndexFunc(groups, takes)
		if at < 0 {
			at = slices.IndexFunc(groups, func(g HitchGroup) bool { return g.Name == otherCauses })
		}
		if at < 0 {
			strays = append(strays, h)
		} else {
			filled[at].Kept = append(filled[at].Kept, h)
		}
	}
	return filled, strays
}

// keptHitches returns each hitch that is anywhere in the report, once, in the order that they came.
func (r *Report) keptHitches() []Hitch {
	all := slices.Concat(r.Hitches, r.Summary.Worst)
	for _, group := range r.Summary.Groups {
		all = append(all, group.Worst)
	}
	slices.SortStableFunc(all, func(a, b Hitch) int { return cmp.Compare(a.Frame, b.Frame) })
	return slices.CompactFunc(all, func(a, b Hitch) bool { return a.Frame == b.Frame })
}

// hitchesByFrame returns those that are kept.
func (r *Report) hitchesByFrame() map[int64]*Hitch {
	hitches := r.keptHitches()
	byFrame := map[int64]*Hitch{}
	for i := range hitches {
		byFrame[hitches[i].Frame] = &hitches[i]
	}
	return byFrame
}

// takeFrame returns a frame's rows, and leaves those of later frames.
func takeFrame(rows *[]Span, frame int64) []Span {
	first := 0
	for first < len(*rows) && (*rows)[first].Frame < frame {
		first++
	}
	end := first
	for end < len(*rows) && (*rows)[end].Frame == frame {
		end++
	}
	taken := (*rows)[first:end]
	*rows = (*rows)[end:]
	return taken
}
