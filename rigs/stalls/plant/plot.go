package plant

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

// Depths are how many calls lie between a hook and its stall. The last is more than a profile records.
var Depths = []int{0, 3, 20, 60, 200}

// The frames before the first stall, and between two.
const (
	warmUp = 40
	apart  = 12
)

// A Stall is one that was planted, with what was made of it.
type Stall struct {
	Kind   Kind
	Depth  int
	Length time.Duration
	Frame  int64
	At     timing.Call

	Hitch timing.Hitch // the zero value if its frame was none
}

// A Verdict is how well a stall was explained.
type Verdict string

// The verdicts.
const (
	Right   Verdict = "right"
	Unnamed Verdict = "unnamed"
	Wrong   Verdict = "wrong"
)

// Verdict compares the hitch with what was planted.
func (s Stall) Verdict() Verdict {
	at := s.Hitch.At
	if at.Line < s.At.Line && at.Line >= s.At.Line-s.Kind.LinesBefore {
		at.Line = s.At.Line
	}
	switch {
	case s.Hitch.Activity == "":
		return Unnamed
	case s.Hitch.Activity == s.Kind.Activity && (at == s.At || s.At == timing.Call{}):
		return Right
	}
	return Wrong
}

func (s Stall) String() string {
	return fmt.Sprintf("%s for %v at depth %d is %s: %v", s.Kind.Name, s.Length, s.Depth, s.Verdict(), s.Hitch)
}

// A Plot is a row of stalls, to be run one after another.
type Plot struct {
	Stalls []Stall
	next   int
	due    int64 // the frame of the next
}

// NewPlot takes the kinds and the depths in turn. The first of each kind is as short as may be.
func NewPlot(kinds []Kind, count int, shortest, longest time.Duration) *Plot {
	random := rand.New(rand.NewPCG(1, uint64(count)))
	p := &Plot{due: warmUp}
	for i := range count {
		round := i / len(kinds)
		stall := Stall{Kind: kinds[i%len(kinds)], Depth: Depths[(round+i%len(kinds))%len(Depths)], Length: shortest}
		if round > 0 {
			stall.Length += time.Duration(random.Int64N(int64(longest-shortest) + 1)).Round(time.Millisecond)
		}
		p.Stalls = append(p.Stalls, stall)
	}
	return p
}

// Step stalls if it is time to, and reports whether there is more to come.
func (p *Plot) Step(frame int64) bool {
	if frame < p.due {
		return true
	}
	if p.next == len(p.Stalls) {
		return false
	}
	s := &p.Stalls[p.next]
	s.Frame = frame
	s.Run()
	p.next++
	p.due = frame + apart
	return true
}

// Run stalls.
func (s *Stall) Run() { s.At = descend(s.Depth, s) }

func descend(depth int, s *Stall) timing.Call {
	if depth == 0 {
		return s.Kind.Stall(s.Length)
	}
	return descend(depth-1, s)
}

// Judge gives each stall its hitch.
func (p *Plot) Judge(report *timing.Report) {
	for i, stall := range p.Stalls {
		at := slices.IndexFunc(report.Hitches, func(h timing.Hitch) bool { return h.Frame == stall.Frame })
		if at >= 0 {
			p.Stalls[i].Hitch = report.Hitches[at]
		}
	}
}

// String lists the stalls that were not named right, and counts the verdicts.
func (p *Plot) String() string {
	var text strings.Builder
	counts := map[Verdict]int{}
	for _, stall := range p.Stalls {
		counts[stall.Verdict()]++
		if stall.Verdict() != Right {
			fmt.Fprintln(&text, stall)
		}
	}
	fmt.Fprintf(&text, "%d right, %d unnamed, %d wrong\n", counts[Right], counts[Unnamed], counts[Wrong])
	return text.String()
}
