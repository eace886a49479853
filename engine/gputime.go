package engine

import (
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/loop/timing"
)

// A gpuClock tells a recorder how long the GPU worked on each frame.
type gpuClock struct {
	recorder *timing.Recorder
	timer    *gl.Timer
	hasGPU   bool
}

func (c *gpuClock) open(recorder *timing.Recorder, hasGPU bool) {
	*c = gpuClock{recorder: recorder, timer: gl.NewTimer(), hasGPU: hasGPU}
}

func (c *gpuClock) close() { c.timer.Delete() }

// begin and end go around the drawing of a frame.
func (c *gpuClock) begin() {
	c.collect()
	if c.hasGPU {
		c.timer.Begin(c.recorder.Len())
	}
}

func (c *gpuClock) end() { c.timer.End() }

// split has the renderer time the frame's views and stages apart.
func (c *gpuClock) split(*render.Frame) {}

func (c *gpuClock) collect() {
	for {
		frame, gpu, ok := c.timer.Next()
		if !ok {
			return
		}
		c.recorder.SetGPU(frame, gpu)
	}
}
