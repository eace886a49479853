package timing

import (
	"strconv"
	"time"
)

// A Phase is one of the five parts of a frame. Together they make up its interval.
type Phase uint8

// The phases, in the order that charts stack them.
const (
	Input Phase = iota
	Update
	Render
	Swap
	Wait
	Phases = 5 // how many there are
)

var phaseNames = [Phases]string{"input", "update", "render", "swap", "wait"}

func (p Phase) String() string { return phaseNames[p] }

// Absent is the GPU time of a frame for which none was measured.
const Absent time.Duration = -1

// A Frame is what one pass through the loop cost.
type Frame struct {
	Index    int64         `json:"frame"`
	Start    time.Duration `json:"start_ns"`            // since the run began
	Interval time.Duration `json:"interval_ns"`         // from the return of the last swap to that of this one
	Target   time.Duration `json:"target_ns,omitempty"` // the interval aimed at; zero if none

	Input  time.Duration `json:"input_ns"`
	Update time.Duration `json:"update_ns"`
	Render time.Duration `json:"render_ns"`
	Swap   time.Duration `json:"swap_ns"`
	Wait   time.Duration `json:"wait_ns"`

	WakeLate       time.Duration `json:"wake_late_ns,omitempty"`       // how far the waits overran
	GPU            time.Duration `json:"gpu_ns"`                       // or Absent
	Latency        time.Duration `json:"latency_ns"`                   // from reading input to calling the swap
	ToScreen       time.Duration `json:"to_screen_ns,omitempty"`       // from input to being shown; zero if absent
	BlendLag       time.Duration `json:"blend_lag_ns,omitempty"`       // how far the picture is behind the newest tick
	PacingError    time.Duration `json:"pacing_error_ns,omitempty"`    // the time since the last swap, less Target
	AnimationError time.Duration `json:"animation_error_ns,omitempty"` // game time advanced less real time passed
	Dropped        time.Duration `json:"dropped_ns,omitempty"`         // time that no tick will make up
	GCTime         time.Duration `json:"gc_ns,omitempty"`              // CPU time of the collections that ended here

	Ticks     int32 `json:"ticks"`
	Missed    int32 `json:"missed,omitempty"` // deadlines or refreshes that passed without a new frame
	GCs       int32 `json:"gcs,omitempty"`
	DrawCalls int32 `json:"draw_calls"`

	First     bool `json:"first,omitempty"`     // no swap came before it, so it has no true interval
	Minimised bool `json:"minimised,omitempty"` // nothing was drawn
	Discarded bool `json:"discarded,omitempty"` // it was drawn, but never shown
	Hitch     bool `json:"hitch,omitempty"`     // the recorder found it to be one
	Reported  bool `json:"reported,omitempty"`  // ToScreen and Discarded are the system's word, not inferred

	// Pending keeps the errors and Missed out of the summary, until [Recorder.SetShown] gives true ones.
	Pending bool `json:"-"`
}

// Phase returns the time that the frame spent in p.
func (f *Frame) Phase(p Phase) time.Duration {
	return [Phases]time.Duration{f.Input, f.Update, f.Render, f.Swap, f.Wait}[p]
}

// Counts reports whether the frame takes part in the statistics.
func (f *Frame) Counts() bool { return !f.First && !f.Minimised }

// Millis formats d in milliseconds, to about three significant digits and without a unit.
func Millis(d time.Duration) string {
	digits := 3
	for limit := time.Millisecond; d.Abs() >= limit && digits > 0; limit *= 10 {
		digits--
	}
	return strconv.FormatFloat(milliseconds(d), 'f', digits, 64)
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
