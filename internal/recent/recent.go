// Package recent keeps the last few of a stream of durations, for robust running estimates.
package recent

import (
	"slices"
	"time"
)

// Durations is a sliding window that is kept in order, so that any rank costs one look-up.
type Durations struct {
	ring, sorted []time.Duration
	next         int
}

// New returns an empty window of the given size.
func New(size int) Durations {
	return Durations{ring: make([]time.Duration, size), sorted: make([]time.Duration, 0, size)}
}

// Add puts d in the place of the oldest value once the window is full.
func (w *Durations) Add(d time.Duration) {
	if w.Full() {
		oldest, _ := slices.BinarySearch(w.sorted, w.ring[w.next])
		w.sorted = slices.Delete(w.sorted, oldest, oldest+1)
	}
	at, _ := slices.BinarySearch(w.sorted, d)
	w.sorted = slices.Insert(w.sorted, at, d)
	w.ring[w.next] = d
	w.next = (w.next + 1) % len(w.ring)
}

// Clear empties the window.
func (w *Durations) Clear() {
	w.sorted = w.sorted[:0]
	w.next = 0
}

// Len returns how many values the window holds.
func (w *Durations) Len() int { return len(w.sorted) }

// Full reports whether the next value will push one out.
func (w *Durations) Full() bool { return len(w.sorted) == len(w.ring) }

// Sorted returns the values, shortest first. It is valid until the next Add.
func (w *Durations) Sorted() []time.Duration { return w.sorted }

// Quantile returns the value that the given share of the others lie below, or zero if empty.
func (w *Durations) Quantile(share float64) time.Duration {
	if len(w.sorted) == 0 {
		return 0
	}
	return w.sorted[int(share*float64(len(w.sorted)-1))]
}

// Median returns the middle value, or zero if empty.
func (w *Durations) Median() time.Duration { return w.Quantile(0.5) }
