// Package sweep slides a box along solid ones, wherever those are kept.
package sweep

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A World is what a box moves through.
type World struct {
	Cell       mgl32.Vec2 // the longest piece of a step
	MostPieces int        // but a step is cut into no more than these

	// Look has a probe [Probe.Meet] each solid box in its [Probe.Area], and returns it.
	Look func(Probe) Probe
}

// Sweep moves the box from low to high by step. It returns how far that got, and along which axes it was stopped.
// A box that is not finite stays where it is, and a step that is not a number counts as zero.
func (w World) Sweep(low, high, step mgl32.Vec2) (moved mgl32.Vec2, blocked [2]bool) {
	low, high, step = tidy(low, high, step)

	// In pieces of under a cell, going along x and then y keeps close to the diagonal.
	cells := max(mgl32.Abs(step[0])/w.Cell[0], mgl32.Abs(step[1])/w.Cell[1])
	pieces := min(math.Ceil(float64(cells)), float64(w.MostPieces))
	for piece := 1.0; piece <= pieces; piece++ {
		for axis := range moved {
			goal := step[axis] * float32(piece/pieces)
			if blocked[axis] || goal == moved[axis] {
				continue
			}
			probe := w.Look(newProbe(low.Add(moved), high.Add(moved), axis, goal-moved[axis]))
			way, stopped := probe.outcome(w)
			if stopped {
				goal = moved[axis] + way
			}
			moved[axis] = goal
			blocked[axis] = stopped
		}
	}
	return moved, blocked
}

// Reach returns the corners of a box outside which nothing can stop a sweep.
func Reach(low, high, step mgl32.Vec2) (from, to mgl32.Vec2) {
	const margin, marginPerUnit = 1, 1e-5 // more than a probe's
	low, high, step = tidy(low, high, step)
	spare := margin + marginPerUnit*(low.Len()+high.Len()+step.Len())
	for axis := range step {
		from[axis] = low[axis] + min(step[axis], 0) - spare
		to[axis] = high[axis] + max(step[axis], 0) + spare
	}
	return from, to
}

// tidy returns corners that are in order, and a step that is finite.
func tidy(low, high, step mgl32.Vec2) (tidyLow, tidyHigh, tidyStep mgl32.Vec2) {
	const longest = 1e18 // its square is still finite
	for axis := range step {
		if !(mgl32.Abs(low[axis]) < longest && mgl32.Abs(high[axis]) < longest) {
			return mgl32.Vec2{}, mgl32.Vec2{}, mgl32.Vec2{}
		}
		tidyLow[axis] = min(low[axis], high[axis])
		tidyHigh[axis] = max(low[axis], high[axis])
		if !math.IsNaN(float64(step[axis])) {
			tidyStep[axis] = mgl32.Clamp(step[axis], -longest, longest)
		}
	}
	return tidyLow, tidyHigh, tidyStep
}
