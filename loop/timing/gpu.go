package timing

import "time"

// gpuPrefix starts the name of each figure that is a part of the GPU's time.
const gpuPrefix = "gpu:"

// A GPUPart is the time that the GPU spent on one step of a frame, such as "main/shadows".
type GPUPart struct {
	Name string
	Time time.Duration
}

// A gpuLog holds the parts of the GPU's time. They are kept as spans are, but for their starts, which
// count from that of their frame's work on the GPU.
type gpuLog struct{ spanLog }

func newGPULog(frames int64) gpuLog {
	log := newSpanLog(frames)
	log.sums.size = frames
	return gpuLog{spanLog: log}
}

// SetGPU gives an earlier frame its GPU time, which arrives a few frames late, and any parts that
// this is made of, in their order. Each name becomes a figure "gpu:NAME", and only a new one allocates.
func (r *Recorder) SetGPU(index int64, gpu time.Duration, parts ...GPUPart) {
	f := r.Frame(index)
	if f == nil {
		return
	}
	f.GPU = gpu
	r.gpu.add(index, parts)
	if f.Counts() {
		r.totals.gpu.add(gpu)
		r.hitches.revise(index, func(h *Hitch) { r.gpu.blame(h, f) })
	}
	if len(parts) > 0 {
		r.gpu.endFrame(f)
	}
}

// add sums up the parts by their names.
func (l *gpuLog) add(frame int64, parts []GPUPart) {
	var start time.Duration
	for _, part := range parts {
		index := l.track(part.Name)
		track := &l.tracks[index]
		if track.sum.uses == 0 {
			track.phase = Render
			track.sum = spanRow{frame: frame, start: start, track: int32(index)}
		}
		track.sum.duration += part.Time
		track.sum.uses++
		start += part.Time
	}
}

// blame names the part that grew, if the GPU is the cause of the hitch.
func (l *gpuLog) blame(h *Hitch, f *Frame) {
	h.blameGPU(f)
	if h.Cause == SlowGPU {
		h.Span = l.culprit(Render, h.Took-h.Usually)
	}
}

// parts returns the rows of the frames from first up to end that have lost none.
func (l *gpuLog) parts(first, end int64) []Span {
	return l.spans(&l.sums, max(first, l.sums.firstWhole()), end)
}
