package report

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

// This file lays out a run's hitches for the page.

// causeColors tell the costliest causes apart, and from the phases. The others share otherColor.
var causeColors = []string{"#c2185b", "#6a3fc8", "#00796b", "#a35200", "#1a3f9c", "#6b7d00"}

const otherColor = "#667085"

// A cause is a group of hitches, sorted by their stacks.
type cause struct {
	timing.KeptGroup
	ID     string
	Color  string
	Bar    float64 // the time lost, in percent of that of the costliest
	Stacks []stack // that of the longest hitch first
	Outer  []line  // the calls that all of those end with, which are shown once
}

// A stack is shown once, beside all the hitches that have it.
type stack struct {
	Lines   []line
	Entries []entry // the longest first
}

// A line is a call, and those just like it that follow in a recursion.
type line struct {
	timing.Call
	Count int
	Named bool // it is the one that the hitch names
	Inner bool // that one called it
}

// An entry is one hitch.
type entry struct {
	timing.Hitch
	ID  string
	Row *timing.Frame // nil if the file has none for it
}

func (p *runPage) listCauses() {
	groups := p.HitchesByCause()
	var most time.Duration
	for _, group := range groups {
		most = max(most, group.Lost)
		p.Grouped += group.Count
	}
	for i, group := range groups {
		c := cause{
			KeptGroup: group,
			ID:        fmt.Sprintf("%s-cause%d", p.ID, i+1),
			Color:     otherColor,
			Bar:       percentOf(group.Lost, most),
			Stacks:    p.listStacks(group.Kept),
		}
		if i < len(causeColors) {
			c.Color = causeColors[i]
		}
		c.foldOuterCalls()
		p.Causes = append(p.Causes, c)
	}
}

func (p *runPage) listStacks(hitches []timing.Hitch) []stack {
	longestFirst := func(a, b timing.Hitch) int { return cmp.Compare(b.Interval, a.Interval) }
	var stacks []stack
	for _, h := range slices.SortedStableFunc(slices.Values(hitches), longestFirst) {
		at := slices.IndexFunc(stacks, func(s stack) bool {
			return s.Entries[0].At == h.At && slices.Equal(s.Entries[0].Stack, h.Stack)
		})
		if at < 0 {
			at = len(stacks)
			stacks = append(stacks, stack{Lines: listLines(h.Place)})
		}
		stacks[at].Entries = append(stacks[at].Entries, entry{Hitch: h, ID: p.HitchID(h), Row: p.row(h.Frame)})
	}
	return stacks
}

// HitchID names the hitch's entry, for links to it.
func (p *runPage) HitchID(h timing.Hitch) string { return fmt.Sprintf("%s-frame%d", p.ID, h.Frame) }

func (p *runPage) row(frame int64) *timing.Frame {
	at, found := slices.BinarySearchFunc(p.Frames, frame, func(f timing.Frame, frame int64) int {
		return cmp.Compare(f.Index, frame)
	})
	if !found {
		return nil
	}
	return &p.Frames[at]
}

func listLines(place timing.Place) []line {
	named := slices.Index(place.Stack, place.At)
	lines := make([]line, 0, len(place.Stack))
	for i, call := range place.Stack {
		if i > 0 && call == place.Stack[i-1] {
			lines[len(lines)-1].Count++
			continue
		}
		lines = append(lines, line{Call: call, Count: 1, Named: i == named, Inner: i < named})
	}
	return lines
}

// foldOuterCalls moves what all the stacks end with to Outer, but for the nearest callers of the named line.
func (c *cause) foldOuterCalls() {
	if len(c.Stacks) == 0 {
		return
	}
	outer := c.Stacks[0].farLines()
	for _, s := range c.Stacks {
		outer = sharedEnd(outer, s.farLines())
	}
	c.Outer = outer
	for i, s := range c.Stacks {
		c.Stacks[i].Lines = s.Lines[:len(s.Lines)-len(outer)]
	}
}

func (s stack) farLines() []line {
	const nearCallers = 4
	named := slices.IndexFunc(s.Lines, func(l line) bool { return l.Named })
	return s.Lines[min(named+1+nearCallers, len(s.Lines)):]
}

func sharedEnd(a, b []line) []line {
	count := 0
	for count < min(len(a), len(b)) && a[len(a)-1-count] == b[len(b)-1-count] {
		count++
	}
	return a[len(a)-count:]
}

// Name returns the function with its package's name, and not the whole path.
func (l line) Name() string { return path.Base(l.Function) }

// Where returns the whole path of the named line's file, and that of any other from its folder on.
func (l line) Where() string {
	const folderAndFile = 2
	parts := strings.Split(l.File, "/")
	if !l.Named {
		parts = parts[max(len(parts)-folderAndFile, 0):]
	}
	return fmt.Sprintf("%s:%d", strings.Join(parts, "/"), l.Line)
}

// A mark is a hitch on the timeline.
type mark struct {
	spot
	Title string
	ID    string
	Color string
}

// markHitches places those that have a row, the costliest cause's on top.
func (p *runPage) markHitches(place func(*timing.Frame) spot) {
	for _, c := range slices.Backward(p.Causes) {
		for _, s := range c.Stacks {
			for _, e := range s.Entries {
				if e.Row != nil {
					title := timing.Printable(e.String())
					p.Marks = append(p.Marks, mark{spot: place(e.Row), Title: title, ID: e.ID, Color: c.Color})
				}
			}
		}
	}
}

// percentOf returns a share for the length of a bar.
func percentOf(part, whole time.Duration) float64 {
	return 100 * float64(max(part, 0)) / float64(max(whole, 1))
}
