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
	f.ToScreen = outcome.ToScreen
	f.Reported = true
	f.Pending = false
	if !f.Counts() {
		return
	}

	r.totals.addToScreen(f)
	if pending {
		f.PacingError = outcome.PacingError
		f.AnimationError = outcome.AnimationError
		f.Missed = outcome.Missed
		r.totals.addErrors(f)
	}
}

// SetDiscarded notes that an earlier frame never reached the screen.
func (r *Recorder) SetDiscarded(index int64, source Source) {
	f := r.Frame(index)
	if f == nil {
		return
	}
	f.ToScreen = 0
	f.Discarded = true
	f.Reported = source == Reported
	f.Pending = false
	r.totals.addToScreen(f)
}
