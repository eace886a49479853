package stall

import (
	"cmp"
	"runtime"
	"slices"
	"time"

	"github.com/takt-engine/takt/internal/owner"
	"github.com/takt-engine/takt/loop/internal/cputime"
	"github.com/takt-engine/takt/loop/timing"
)

const (
	// edge keeps a sample from the very ends of a phase, however short that usually is.
	edge = 200 * time.Microsecond
	// agreement is the share of a stall that a function must have been on the stack for, to be named.
	agreement = 0.75
	// With one processor, Go may take this long to get a timer in ahead of the loop.
	longestTurn = 30 * time.Millisecond
)

// Locate says where a phase of the frame that has just ended spent the time that it took beyond the usual.
// It says nothing rather than guess.
func (t *Tracker) Locate(phase timing.Phase) timing.Place {
	s := t.stretches[phase]
	if s.to <= s.due {
		return timing.Place{}
	}
	usual := t.usually(phase)
	evidence := evidence{stretch: s, overrun: t.overruns[phase], usual: usual, excess: s.to - s.from - usual}

	if evidence.wasStopped() {
		return timing.Place{Activity: timing.NotRun}
	}
	if held, found := evidence.heldThroughout(); found {
		return evidence.heldUpBy(held)
	}
	sightings := evidence.sightings()
	if len(sightings) == 0 {
		return timing.Place{}
	}

	place := agreedPlace(sightings)
	parked := []timing.Activity{timing.BlockedOnLock, timing.BlockedOnChannel, timing.Asleep}
	if slices.Contains(parked, place.Activity) && evidence.hadCPU() { // then it went on to work, after the last sample
		return timing.Place{}
	}
	if place.Activity == timing.Busy && phase != timing.Swap && evidence.lackedCPU() {
		place.Activity = timing.NotRun
		if evidence.othersRan() {
			place.Activity = timing.CrowdedOut
		}
	}
	return place
}

// evidence is all that is known of a phase that took too long.
type evidence struct {
	stretch
	overrun
	usual, excess time.Duration
}

// sightings returns the samples that must be of the stall. The phase's usual work may have come before it or after,
// so those are the ones that lie further than that from both ends.
func (e *evidence) sightings() []sighting {
	from := e.from + e.usual + edge
	to := e.to - e.usual - edge
	around := callsAroundFrame()

	var found []sighting
	var times []time.Duration
	for _, sample := range e.log.samples {
		if sample.from < from || sample.to > to || e.isBiased(sample) {
			continue
		}
		stack := pick(sample.stacks, around)
		if stack == nil {
			continue
		}
		seen := sight(stack)
		if !e.cameAtTheEnd(sample, seen.activity) {
			found = append(found, seen)
			times = append(times, sample.from)
		}
	}

	start := from // each stands for the time that is nearer to it than to any other
	for i := range found {
		end := to
		if i+1 < len(found) {
			end = (times[i] + times[i+1]) / 2
		}
		found[i].weight = float64(end-start) / float64(to-from)
		start = end
	}
	return found
}

// hadCPU reports whether the loop's thread ran for most of the extra time.
func (e *evidence) hadCPU() bool { return e.cpu-cputime.Step-e.usual > e.excess/2 }

// lackedCPU reports whether the loop's thread ran for next to none of the extra time.
func (e *evidence) lackedCPU() bool { return e.cpu+cputime.Step-e.usual < e.excess/6 }

// othersRan reports whether the program's other threads ran meanwhile, which the system would not have preferred.
func (e *evidence) othersRan() bool { return e.processCPU-e.cpu > e.excess/2 }

// wasStopped reports whether nothing of the process ran for most of the stall: not even the watchdog.
func (e *evidence) wasStopped() bool {
	silence := e.log.lapse.to - max(e.log.lapse.from, e.from)
	if silence < max(e.excess/3, (e.to-e.due)*2/3, lapseAfter) {
		return false
	}
	if runtime.GOMAXPROCS(0) == 1 && silence < longestTurn {
		return false
	}
	return e.processCPU+cputime.Step < silence/2
}

// agreedPlace returns what most of the time was spent on, and the innermost line that nearly all of that was under.
func agreedPlace(sightings []sighting) timing.Place {
	slices.SortStableFunc(sightings, func(a, b sighting) int { return cmp.Compare(b.weight, a.weight) })
	activity, share := heaviest(sightings, func(s sighting) timing.Activity { return s.activity })
	if share <= 0.5 {
		return timing.Place{}
	}
	sightings = slices.DeleteFunc(sightings, func(s sighting) bool { return s.activity != activity })

	first := sightings[0]
	whose := owner.Game
	if first.gameLine() == (timing.Call{}) {
		whose = owner.Engine
	}
	for _, call := range first.stack[:first.inFrame] {
		if ownerOf(call) != whose {
			continue
		}
		if place, agreed := placeIn(call.Function, sightings); agreed {
			return place
		}
	}
	return timing.Place{Activity: activity, Stack: first.stack}
}

// placeIn returns the function's heaviest line, if nearly all of the sightings are within that function.
func placeIn(function string, sightings []sighting) (place timing.Place, agreed bool) {
	lineOf := func(s sighting) timing.Call { return s.callOf(function) }
	within := slices.DeleteFunc(slices.Clone(sightings), func(s sighting) bool { return lineOf(s) == timing.Call{} })

	// Work that is spread over many functions is in one of them by chance.
	byChance := len(within) == 1 && len(sightings) > 1 && within[0].activity == timing.Busy
	if byChance || weightOf(within) < agreement*weightOf(sightings) {
		return timing.Place{}, false
	}
	at, _ := heaviest(within, lineOf)
	example := within[slices.IndexFunc(within, func(s sighting) bool { return lineOf(s) == at })]
	return timing.Place{Activity: example.activity, At: at, Stack: example.stack}, true
}

// gameLine returns the innermost line of the game's own code that the frame has called, or the zero Call.
func (s sighting) gameLine() timing.Call {
	for _, call := range s.stack[:s.inFrame] {
		if ownerOf(call) == owner.Game {
			return call
		}
	}
	return timing.Call{}
}

// callOf returns the innermost line of a function that the frame has called, or the zero Call.
func (s sighting) callOf(function string) timing.Call {
	for _, call := range s.stack[:s.inFrame] {
		if call.Function == function {
			return call
		}
	}
	return timing.Call{}
}

// heaviest returns the key that has the most weight among the sightings, and that weight.
func heaviest[Key comparable](sightings []sighting, keyOf func(sighting) Key) (best Key, most float64) {
	weights := map[Key]float64{}
	for _, s := range sightings {
		key := keyOf(s)
		weights[key] += s.weight
		if weights[key] > most {
			best = key
			most = weights[key]
		}
	}
	return best, most
}

func weightOf(sightings []sighting) (sum float64) {
	for _, s := range sightings {
		sum += s.weight
	}
	return sum
}
