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
	reported bool             // the run ends with a timing file or a summary
	parts    []timing.GPUPart // scratch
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

// split has the renderer time the frame's views and stages apart. That is not free, so it is done only
// if someone may see the result.
func (c *gpuClock) split(frame *render.Frame) {
	if c.hasGPU && (c.reported || frame.Overlay != nil) {
		frame.Timer = c.timer
	}
}

func (c *gpuClock) collect() {
	for {
		frame, gpu, ok := c.timer.Next()
		if !ok {
			return
		}
		c.parts = c.parts[:0]
		for _, lap := range c.timer.Laps() {
			if lap.Name != "" {
				c.parts = append(c.parts, timing.GPUPart(lap))
			}
		}
		c.recorder.SetGPU(frame, gpu, c.parts...)
	}
}
