package gl

import (
	"time"

	ogl "github.com/go-gl/gl/v4.1-core/gl"

	"github.com/takt-engine/takt/internal/mainthread"
)

// A Fence marks a point in the GPU's work, to learn when it has got there. It has passed the zero Fence.
type Fence struct{ sync uintptr }

// NewFence returns a fence behind all that has been asked so far.
func NewFence() Fence {
	mainthread.Check()
	return Fence{sync: ogl.FenceSync(ogl.SYNC_GPU_COMMANDS_COMPLETE, 0)}
}

// Wait reports whether the GPU has passed the fence, and blocks for up to the timeout until it has.
func (f *Fence) Wait(timeout time.Duration) (passed bool) {
	mainthread.Check()
	if f.sync == 0 {
		return true
	}
	status := ogl.ClientWaitSync(f.sync, ogl.SYNC_FLUSH_COMMANDS_BIT, uint64(max(timeout, 0)))
	return status == ogl.ALREADY_SIGNALED || status == ogl.CONDITION_SATISFIED
}

// Delete frees the fence, and leaves the zero Fence.
func (f *Fence) Delete() {
	mainthread.Check()
	if f.sync != 0 {
		ogl.DeleteSync(f.sync)
		f.sync = 0
	}
}

// Finish blocks until the GPU has done all that has been asked so far, or for the timeout.
func Finish(timeout time.Duration) {
	fence := NewFence()
	fence.Wait(timeout)
	fence.Delete()
}
