package timing

import (
	"fmt"
	"slices"
	"time"
)

const (
	usualFrames    = 32 // "usually" is the median of this many frames before
	minUsualFrames = 8
	minExcess      = 2 * time.Millisecond // less is too little to see, however fast the frames
	minOverrun     = 500 * time.Microsecond
)

// A Cause is what made a frame late: the name of a phase, or one of the constants.
type Cause string

// The causes other than a slow phase.
const (
	LateWake   Cause = "late wake-up"
	Collection Cause = "garbage collection"
	SlowGPU    Cause = "GPU"
	CatchUp    Cause = "catching up" // more ticks than usual, each as long as usual
	Unknown    Cause = "unknown"
)

// A Hitch is a frame that came at least 2 ms late, and took half a usual frame more than usual: in all, or
// for its work.
type Hitch struct {
	Frame    int64         `json:"frame"`
	Interval time.Duration `json:"interval_ns"`
	Expected time.Duration `json:"expected_ns"`
	Cause    Cause         `json:"cause"`
	Span     string        `json:"span,omitempty"` // the game's span, or the GPU's part, with most of the excess
	Took     time.Duration `json:"took_ns"`        // the time of the cause in this frame
	Usually  time.Duration `json:"usually_ns"`     // and in the frames before

	Place // where the loop's goroutine was meanwhile, as far as that is known

	usualGPU time.Duration
}

// String explains the hitch in one line.
func (h Hitch) String() string {
	text := fmt.Sprintf("frame %d took %s ms: %s", h.Frame, Millis(h.Interval), h.cost())
	if h.Activity != "" {
		return text + ", " + h.where()
	}
	if h.Cause != Unknown && h.Cause != LateWake && h.Cause != Collection {
		return text + ", usually " + Millis(h.Usually)
	}
	return text
}

// cost names the cause, with its time.
func (h Hitch) cost() string {
	switch h.Cause {
	case Unknown:
		return "cause unknown"
	case LateWake:
		return "late wake-up, " + Millis(h.Took) + " ms after the time asked for"
	case Collection:
		return "garbage collection, " + Millis(h.Took) + " ms of CPU time"
	case CatchUp:
		return "catching up, with ticks of " + Millis(h.Took) + " ms in all"
	}
	return fmt.Sprintf("%s %s ms%s", h.Cause, Millis(h.Took), h.part())
}

// part names the span, or the part of the GPU's work, as an aside.
func (h Hitch) part() string {
	switch {
	case h.Span == "":
		return ""
	case h.Cause == SlowGPU:
		return " (" + h.Span + ")"
	}
	return " (span " + h.Span + ")"
}

// HitchThreshold returns by how much a frame must be longer than expected to be a hitch.
func HitchThreshold(expected time.Duration) time.Duration { return max(expected/2, minExcess) }

// LastHitch returns the latest hitch, if there has been one.
func (r *Recorder) LastHitch() (Hitch, bool) { return r.hitches.last() }

// noteHitch counts and explains f, if it is a hitch.
func (r *Recorder) noteHitch(f *Frame, locate func(Phase) Place) {
	known := r.usualInterval != 0
	expected := max(f.Target, r.usualInterval)
	r.intervals.Add(f.Interval)
	if r.intervals.Len() >= minUsualFrames {
		r.usualInterval = median(r.intervals.Sorted())
	}
	if !known || !r.isHitch(f, expected) {
		return
	}

	r.totals.hitches++
	f.Hitch = true
	r.hitches.add(r.explain(f, expected, locate))
}

// isHitch allows for a frame that had time to spare, which hides part of a stall.
func (r *Recorder) isHitch(f *Frame, expected time.Duration) bool {
	delay := f.Interval - expected
	if delay < minExcess {
		return false
	}
	growth := f.work() - r.usually((*Frame).work)
	return max(delay, growth) >= HitchThreshold(expected)
}

// explain blames whatever grew most over its usual time, if that covers much of the delay.
func (r *Recorder) explain(f *Frame, expected time.Duration, locate func(Phase) Place) Hitch {
	h := Hitch{Frame: f.Index, Interval: f.Interval, Expected: expected, Cause: Unknown}
	h.usualGPU = r.usually(func(f *Frame) time.Duration { return f.GPU })

	delay := f.Interval - expected
	lastSuspect := Swap
	if overrun := r.overrun(f); overrun > 0 && f.Swap < expected { // the swap only waited for the next refresh
		delay = min(delay, overrun)
		lastSuspect = Render
	}

	most := delay / 3 // what a cause must exceed
	blamed := Wait
	if f.WakeLate > most {
		most = f.WakeLate
		h.blame(LateWake, f.WakeLate, 0)
	}
	for p := Input; p <= lastSuspect; p++ {
		usual := r.usually(func(f *Frame) time.Duration { return f.Phase(p) })
		if over := f.Phase(p) - usual; over > most {
			most = over
			blamed = p
			h.blame(Cause(p.String()), f.Phase(p), usual)
		}
	}

	if blamed == Update && r.isCatchingUp(f, most) {
		h.Cause = CatchUp
		return h
	}
	if h.Cause != Unknown {
		h.Place = locate(blamed)
	}
	// A collection that ended in this frame may have run beside it, so what was seen counts for more.
	unseen := h.Activity == "" || h.Activity == CrowdedOut
	if unseen && f.GCs > 0 && f.GCTime >= most/2 && blamed != Swap {
		h.blame(Collection, f.GCTime, 0)
		h.Place = Place{}
	} else if blamed != Wait {
		h.Span = r.spans.culprit(blamed, most)
	}
	return h
}

// isCatchingUp reports whether most of an update's excess is down to the number of its ticks.
func (r *Recorder) isCatchingUp(f *Frame, excess time.Duration) bool {
	usualTick := r.usually((*Frame).tick)
	return f.Ticks > 1 && f.Update-time.Duration(f.Ticks)*usualTick < excess/2
}

func (h *Hitch) blame(cause Cause, took, usually time.Duration) {
	h.Cause = cause
	h.Took = took
	h.Usually = usually
}

// overrun returns by how much a frame's work was longer than usual, if that used up the little that a
// frame which starts late has to spare. Otherwise it returns zero.
func (r *Recorder) overrun(f *Frame) time.Duration {
	over := f.beforeSwap() - r.usually((*Frame).beforeSwap)
	spare := r.usually(func(f *Frame) time.Duration { return f.Swap })
	if f.Target > 0 && over > max(spare/2, minOverrun) {
		return over
	}
	return 0
}

// beforeSwap returns how much of the time up to the swap was not spent asleep by choice.
func (f *Frame) beforeSwap() time.Duration { return f.WakeLate + f.work() }

func (f *Frame) work() time.Duration { return f.Input + f.Update + f.Render }

// tick returns the mean time of the frame's ticks.
func (f *Frame) tick() time.Duration {
	if f.Ticks == 0 {
		return Absent
	}
	return f.Update / time.Duration(f.Ticks)
}

// usually returns the median of a figure over the latest frames that have it.
func (r *Recorder) usually(figure func(*Frame) time.Duration) time.Duration {
	var buffer [usualFrames]time.Duration
	values := buffer[:0]
	for i := max(0, r.count-usualFrames); i < r.count; i++ {
		if f := r.Frame(i); f.Counts() && figure(f) != Absent {
			values = append(values, figure(f))
		}
	}
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return median(values)
}

func median(sorted []time.Duration) time.Duration { return sorted[len(sorted)/2] }

// blameGPU moves the blame from a slow swap to the GPU, if the swap was only waiting for it.
func (h *Hitch) blameGPU(f *Frame) {
	slowSwap := h.Cause == Cause(Swap.String())
	waited := slowSwap || h.Cause == Unknown
	enough := (h.Interval - h.Expected) / 2
	if slowSwap && f.Missed == 1 { // to use up what the swap usually has to spare
		enough = min(enough, max(h.Usually-h.usualGPU, minOverrun))
	}
	if waited && h.Frame == f.Index && f.GPU-h.usualGPU >= enough {
		h.blame(SlowGPU, f.GPU, h.usualGPU)
		h.Place = Place{}
	}
}
