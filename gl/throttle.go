package gl

import "time"

// A Throttle keeps the driver from queueing frames: each one in its queue shows older input.
type Throttle struct {
	fences []Fence
	next   int
}

// NewThrottle returns one that lets that many frames, at least one, wait for the GPU.
func NewThrottle(frames int) *Throttle { return &Throttle{fences: make([]Fence, max(frames, 1))} }

// Wait marks the end of a frame, and blocks until few enough are unfinished. Call it after the swap.
func (t *Throttle) Wait() {
	oldest := t.fences[t.next]
	t.fences[t.next] = NewFence()
	t.next = (t.next + 1) % len(t.fences)
	oldest.Wait(time.Second)
	oldest.Delete()
}

// Delete frees the throttle's fences.
func (t *Throttle) Delete() {
	for i := range t.fences {
		t.fences[i].Delete()
	}
}
