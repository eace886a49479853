package loop

import (
	"fmt"
	"strings"
	"time"
)

// A Style is a form of game loop: a rule that turns the time that passed into ticks.
type Style struct {
	Name string
	// Step plans one frame. It is not called while the loop is paused.
	Step func(Budget) Plan
	// Blend draws between the last two ticks, by how far [Plan.Carry] is into the next.
	Blend bool
	// Even counts time in the display's refreshes or the cap's deadlines rather than by the timer,
	// and under a cap waits both before the work and before the swap.
	Even bool
}

// A Budget is the game time that a frame has to spend.
type Budget struct {
	Elapsed  time.Duration // since the last frame, with Speed applied
	Carried  time.Duration // the last plan's Carry; briefly negative after a change of style or rate
	Tick     time.Duration // the length of a fixed tick
	MaxTicks int           // the cap on catching up
	Speed    float64
}

// A Plan is what a frame does with its budget. What it neither ticks nor carries is dropped.
type Plan struct {
	Ticks  int
	Length time.Duration // of each tick
	Carry  time.Duration // kept for the next frame
	Rest   time.Duration // the least real time from this frame's start to the next one's
}

// The classic loops.
var (
	// Simple runs one tick a frame, so game speed follows the machine.
	Simple = Style{Name: "simple", Step: stepOnce}
	// Nap is Simple, but sleeps out the rest of each tick: never too fast, slow when late.
	Nap = Style{Name: "nap", Step: stepAndNap}
	// Variable runs one tick a frame, as long as the time that passed.
	Variable = Style{Name: "variable", Step: stepElapsed}
	// Gated sleeps until a tick is due, runs that one, and carries at most one more.
	Gated = Style{Name: "gated", Step: stepGated}
	// CatchUp runs every tick that is due and draws the latest state.
	CatchUp = Style{Name: "catchup", Step: stepDue}
	// Smooth, the default, is CatchUp with blending and even frames.
	Smooth = Style{Name: "smooth", Step: stepDue, Blend: true, Even: true}
)

// Styles returns the built-in styles, simplest first.
func Styles() []Style { return []Style{Simple, Nap, Variable, Gated, CatchUp, Smooth} }

// StyleNamed returns the built-in style of that name, in any letter case.
func StyleNamed(name string) (Style, error) {
	var names []string
	for _, style := range Styles() {
		if strings.EqualFold(style.Name, name) {
			return style, nil
		}
		names = append(names, style.Name)
	}
	return Style{}, fmt.Errorf("unknown loop %q: choose from %s", name, strings.Join(names, ", "))
}

func stepDue(b Budget) Plan {
	owed := b.Carried + b.Elapsed
	due := max(owed/b.Tick, 0)
	return Plan{
		Ticks:  int(min(due, time.Duration(b.MaxTicks))),
		Length: b.Tick,
		Carry:  owed - due*b.Tick,
	}
}

func stepOnce(b Budget) Plan {
	b.Elapsed = scale(b.Tick, b.Speed)
	return stepDue(b)
}

func stepAndNap(b Budget) Plan {
	plan := stepOnce(b)
	plan.Rest = b.Tick
	return plan
}

func stepElapsed(b Budget) Plan {
	owed := b.Carried + b.Elapsed
	if owed <= 0 {
		return Plan{Carry: owed}
	}
	return Plan{Ticks: 1, Length: min(owed, times(b.MaxTicks, b.Tick))}
}

func stepGated(b Budget) Plan {
	plan := Plan{Length: b.Tick, Carry: b.Carried + b.Elapsed}
	if plan.Carry >= b.Tick {
		plan.Ticks = 1
		plan.Carry = min(plan.Carry-b.Tick, b.Tick)
	}
	untilDue := scale(b.Tick-plan.Carry, 1/b.Speed)
	plan.Rest = min(untilDue, b.Tick) // slow motion still takes input
	return plan
}
