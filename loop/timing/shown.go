package timing

import "time"

// A Source says how it is known when frames reached the screen.
type Source string

// The sources. A file from before these were recorded has neither.
const (
	Reported Source = "reported" // by the compositor
	Inferred Source = "inferred" // from swaps and fences: a queue or a compositor may have added more
)

// An Outcome is how a frame fared on the screen. The fields are those of [Frame].
type Outcome struct {
	ToScreen       time.Duration
	PacingError    time.Duration
	AnimationError time.Duration
	Missed         int32
}

// SetShown gives an earlier frame the outcome that the system has reported.
func (r *Recorder) SetShown(index int64, outcome Outcome) {
	f := r.Frame(index)
	if f == nil {
		return
	}
	pending := f.Pending
	f.ToScreen, f.Reported, f.Pending = outcome.ToScreen, true, false
	if !f.Counts() {
		return
	}
	r.totals.addToScreen(f)
	if pending {
		f.PacingError, f.AnimationError, f.Missed = outcome.PacingError, outcome.AnimationError, outcome.Missed
		r.totals.addErrors(f)
	}
}

// SetDiscarded notes that an earlier frame never reached the screen.
func (r *Recorder) SetDiscarded(index int64, source Source) {
	f := r.Frame(index)
	if f == nil {
		return
	}
	f.ToScreen, f.Discarded, f.Reported, f.Pending = 0, true, source == Reported, false
	r.totals.addToScreen(f)
}
