package render

import "github.com/takt-engine/takt/gl"

// A flight knows which frames the GPU has finished. It sets no fences until it is first asked.
type flight struct {
	frame    int // that is being drawn, from 1
	finished int // the last that is known to be
	asked    bool

	fences [ringSize]frameFence
}

// A frameFence lies at the end of a frame. It is free if that is zero.
type frameFence struct {
	gl.Fence
	frame int
}

func (f *flight) beginFrame() {
	f.frame++
	for i := range f.fences {
		if fence := &f.fences[i]; fence.frame != 0 && fence.Wait(0) {
			f.finished = max(f.finished, fence.frame)
			fence.Delete()
			fence.frame = 0
		}
	}
}

// hasFinished reports whether the GPU is known to be done with a frame.
func (f *flight) hasFinished(frame int) bool {
	f.asked = true
	return frame <= f.finished
}

func (f *flight) endFrame() {
	if !f.asked {
		return
	}
	for i := range f.fences {
		if f.fences[i].frame == 0 {
			f.fences[i] = frameFence{Fence: gl.NewFence(), frame: f.frame}
			return
		}
	}
}

func (f *flight) delete() {
	for i := range f.fences {
		f.fences[i].Delete()
	}
}
