package gl

import (
	"time"

	ogl "github.com/go-gl/gl/v4.1-core/gl"

	"github.com/takt-engine/takt/internal/mainthread"
)

// A Throttle keeps the driver from queueing frames: each one in its queue shows older input.
type Throttle struct {
	fences []uintptr
	next   int
}

// NewThrottle returns one that lets that many frames, at least one, wait for the GPU.
func NewThrottle(frames int) *Throttle { return &Throttle{fences: make([]uintptr, max(frames, 1))} }

// Wait marks the end of a frame, and blocks until few enough are unfinished. Call it after the swap.
func (t *Throttle) Wait() {
	mainthread.Check()
	oldest := t.fences[t.next]
	t.fences[t.next] = ogl.FenceSync(ogl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	t.next = (t.next + 1) % len(t.fences)
	if oldest != 0 {
		ogl.ClientWaitSync(oldest, ogl.SYNC_FLUSH_COMMANDS_BIT, uint64(time.Second))
		ogl.DeleteSync(oldest)
	}
}

// Delete frees the throttle's fences.
func (t *Throttle) Delete() {
	mainthread.Check()
	for _, fence := range t.fences {
		ogl.DeleteSync(fence) // zero is ignored
	}
	clear(t.fences)
}

// Finish blocks until the GPU has done all that has been asked so far, or for the timeout.
func Finish(timeout time.Duration) {
	mainthread.Check()
	fence := ogl.FenceSync(ogl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	ogl.ClientWaitSync(fence, ogl.SYNC_FLUSH_COMMANDS_BIT, uint64(max(timeout, 0)))
	ogl.DeleteSync(fence)
}
