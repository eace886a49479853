package timing

import "time"

// A gpuLog holds the parts of the GPU's time.
type gpuLog struct{}

func newGPULog(int64) gpuLog { return gpuLog{} }

// SetGPU gives an earlier frame its GPU time, which arrives a few frames late.
func (r *Recorder) SetGPU(index int64, gpu time.Duration) {
	f := r.Frame(index)
	if f == nil {
		return
	}
	f.GPU = gpu
	if !f.Counts() {
		return
	}
	r.totals.gpu.add(gpu)
	r.hitches.revise(index, func(h *Hitch) { h.blameGPU(f) })
}
