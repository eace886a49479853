package planar

import (
	"math"
	"slices"
)

// These bound the work on an outline that crosses itself all over.
const (
	maxCrossings      = 1 << 16
	freeSearchSteps   = 1 << 24
	searchStepsAnEdge = 256
)

// An untangler finds the boundary of all that an outline winds round, whichever way and however often.
type untangler struct {
	edges    boxTree
	changes  []int32 // to the winding number, on passing each of the vertices where edges cross; they come in pairs
	windings []int32 // just to the right of each edge
	traced   []bool
}

// findCrossings gives each crossing a cut in both its edges. It returns false if there are too many.
func (u *untangler) findCrossings(o *outline) bool {
	count := len(o.points)
	u.edges.set(count, o.boxOf)
	u.changes = u.changes[:0]
	stepsLeft := freeSearchSteps + searchStepsAnEdge*count
	for edge := range int32(count) {
		near := u.edges.search(o.boxOf(int(edge)))
		for near.next() {
			other := near.item
			if other > edge && o.next[edge] != other && o.next[other] != edge {
				u.cross(o, edge, other)
			}
		}
		stepsLeft -= near.steps
		if stepsLeft < 0 || u.crossings() > maxCrossings {
			return false
		}
	}
	return true
}

func (u *untangler) crossings() int { return len(u.changes) / 2 }

func (u *untangler) cross(o *outline, edge, other int32) {
	a, b := o.ends(edge)
	c, d := o.ends(other)
	share, crosses := shareToLine(a, b, c, d)
	if !crosses {
		return
	}
	otherShare, isCrossed := shareToLine(c, d, a, b)
	if !isCrossed {
		return
	}
	at := a.towards(b, share)
	o.addCut(edge, share, at)
	o.addCut(other, otherShare, at)
	change := int32(-1)
	if Turn(c, d, b) > 0 {
		change = 1
	}
	u.changes = append(u.changes, change, -change)
}

// shareToLine returns how far from a to b the line through c and d is, if it runs between them.
func shareToLine(a, b, c, d Point) (share float64, found bool) {
	before := Turn(c, d, a)
	after := Turn(c, d, b)
	return before / (before - after), (before > 0) != (after > 0)
}

// untangle follows findCrossings. The boundary has no crossings, and its holes run clockwise.
//
// Where two edges cross, each is made to go on along the other. That leaves loops which do not cross, and
// have one winding number all along each side. Those with zero on one side are the boundary.
func (u *untangler) untangle(o, boundary *outline, scale float64) {
	u.wind(o)
	for one := len(o.points) - len(u.changes); one < len(o.points); one += 2 {
		other := one + 1
		o.next[one], o.next[other] = o.next[other], o.next[one]
		u.windings[one], u.windings[other] = u.windings[other], u.windings[one]
	}

	boundary.reset()
	u.traced = zeroed(u.traced, len(o.points))
	for start, winding := range u.windings {
		if !u.traced[start] && (winding == 0 || winding == -1) {
			u.trace(o, int32(start), boundary, scale)
		}
	}
}

// trace copies a loop, unless it is as thin as a rounding error.
func (u *untangler) trace(o *outline, start int32, boundary *outline, scale float64) {
	first := len(boundary.points)
	for vertex := range o.from(start) {
		u.traced[vertex] = true
		boundary.points = append(boundary.points, o.points[vertex])
	}
	loop := boundary.points[first:]
	if area, perimeter := measure(loop); math.Abs(area) < perimeter*shortest*scale {
		boundary.points = boundary.points[:first]
		return
	}
	if u.windings[start] < 0 {
		slices.Reverse(loop)
	}
	boundary.closeLoop()
}

// wind joins the cuts into the loops, and works out the winding numbers by walking round each.
func (u *untangler) wind(o *outline) {
	u.windings = zeroed(u.windings, len(o.points))
	for loop, start := range o.starts {
		o.starts[loop] = o.furthest(start, -1)
		u.windings[o.starts[loop]] = windingAtLeftmost(o, loop)
	}
	o.joinCuts()

	firstCrossing := int32(len(o.points) - len(u.changes))
	for _, start := range o.starts {
		winding := u.windings[start]
		for vertex := range o.from(start) {
			if vertex >= firstCrossing {
				winding += u.changes[vertex-firstCrossing]
			}
			u.windings[vertex] = winding
		}
	}
}

// windingAtLeftmost is for a loop that starts there. Beyond that vertex, only the other loops wind.
func windingAtLeftmost(o *outline, loop int) (winding int32) {
	leftmost := o.starts[loop]
	at := o.points[leftmost]
	for other, start := range o.starts {
		for edge := range o.from(start) {
			from, to := o.ends(edge)
			switch {
			case o.next[edge] == leftmost && Turn(from, at, o.points[o.next[leftmost]]) < 0:
				winding-- // the loop's own inside is on its right
			case other == loop:
			case from.Y <= at.Y && at.Y < to.Y && Turn(from, to, at) > 0:
				winding++
			case to.Y <= at.Y && at.Y < from.Y && Turn(from, to, at) < 0:
				winding--
			}
		}
	}
	return winding
}

// zeroed returns so many zeros, in the same memory if they fit.
func zeroed[T any](values []T, count int) []T {
	values = slices.Grow(values[:0], count)[:count]
	clear(values)
	return values
}
