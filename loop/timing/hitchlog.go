package timing

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// Limits that keep memory flat in a run of any length.
const (
	worstKept   = 10
	hitchesKept = 1000
	maxGroups   = 100
)

// otherCauses stands for the cause of the hitches that came when there were maxGroups already.
const otherCauses = "other causes"

// A HitchGroup is all the hitches of a run that have one cause, in one place.
type HitchGroup struct {
	Name  string        `json:"name"` // as in "update, busy in findPath (enemy.go:88)"
	Count int64         `json:"count"`
	Lost  time.Duration `json:"lost_ns"` // by how much they were longer than expected, in all
	Worst Hitch         `json:"worst"`
}

// String sums up the group in one line.
func (g HitchGroup) String() string {
	return fmt.Sprintf("%d × %s: %s ms lost, at worst %s ms in frame %d",
		g.Count, g.Name, Millis(g.Lost), Millis(g.Worst.Interval), g.Worst.Frame)
}

// group returns the name of the hitch's cause and place, without the figures.
func (h Hitch) group() string {
	name := string(h.Cause)
	if h.Cause == Unknown {
		name = "cause unknown"
	}
	name += h.part()
	if h.Activity != "" {
		name += ", " + h.where()
	}
	return shortened(name)
}

// sameCause reports whether two hitches belong in one group. Work is spread over a function's lines,
// so only a wait is told apart by its line.
func (h Hitch) sameCause(other Hitch) bool {
	if h.Activity == Busy || h.Activity == Uninterruptible || h.Activity == Collecting {
		other.At.Line = h.At.Line
	}
	return h.Cause == other.Cause && h.Span == other.Span && h.Activity == other.Activity && h.At == other.At
}

// A hitchLog keeps the latest and the worst hitches, and counts all of them by their cause.
type hitchLog struct {
	latest  []Hitch      // the oldest first
	worst   []Hitch      // the longest first
	earlier []HitchGroup // of those that are no longer among the latest, whose cause is final
}

func (l *hitchLog) add(h Hitch) {
	if len(l.latest) == hitchesKept {
		l.earlier = addToGroups(l.earlier, l.latest[0])
		l.latest = slices.Delete(l.latest, 0, 1)
	}
	l.latest = append(l.latest, h)

	at := 0
	for at < len(l.worst) && l.worst[at].Interval >= h.Interval {
		at++
	}
	l.worst = slices.Insert(l.worst, at, h)
	l.worst = l.worst[:min(len(l.worst), worstKept)]
}

func (l *hitchLog) last() (Hitch, bool) {
	if len(l.latest) == 0 {
		return Hitch{}, false
	}
	return l.latest[len(l.latest)-1], true
}

// revise changes a frame's hitch, if it has one that is still kept.
func (l *hitchLog) revise(frame int64, change func(*Hitch)) {
	at, found := slices.BinarySearchFunc(l.latest, frame, func(h Hitch, frame int64) int {
		return cmp.Compare(h.Frame, frame)
	})
	if !found {
		return
	}
	change(&l.latest[at])
	for i := range l.worst {
		if l.worst[i].Frame == frame {
			l.worst[i] = l.latest[at]
		}
	}
}

// groups returns all hitches by their cause, the costliest first.
func (l *hitchLog) groups() []HitchGroup {
	groups := slices.Clone(l.earlier)
	for _, h := range l.latest {
		groups = addToGroups(groups, h)
	}
	slices.SortStableFunc(groups, func(a, b HitchGroup) int { return cmp.Compare(b.Lost, a.Lost) })
	return groups
}

func addToGroups(groups []HitchGroup, h Hitch) []HitchGroup {
	const named = maxGroups - 1 // the last is for all the others
	at := slices.IndexFunc(groups[:min(len(groups), named)], func(g HitchGroup) bool { return g.Worst.sameCause(h) })
	if at < 0 {
		at = min(len(groups), named)
	}
	if at == len(groups) {
		groups = append(groups, HitchGroup{})
	}

	g := &groups[at]
	g.Count++
	g.Lost += h.Interval - h.Expected
	if h.Interval > g.Worst.Interval {
		g.Worst = h
		g.Name = h.group()
	}
	if at == named {
		g.Name = otherCauses
	}
	return groups
}
