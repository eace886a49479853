package render

import (
	"slices"
	"time"

	"github.com/takt-engine/takt/loop"
)

const (
	uploadBudget = time.Millisecond // for uploads that can wait, in each frame
	chunkBytes   = 64 << 10         // that one step sends
)

// An upload is a mesh, a texture or a program on its way to the GPU, in steps that are each short.
type upload interface {
	done() bool
	// step does the next one, and reports whether it could. That may be waiting for another goroutine.
	step(wait bool) bool
}

// An uploader carries out uploads: at once, or streamed over several frames.
type uploader struct {
	clock    loop.Clock
	queue    []upload
	streamed map[upload]bool // those in the queue
}

// stream spreads an upload over the coming frames.
func (u *uploader) stream(job upload) {
	if !job.done() && !u.streamed[job] {
		u.streamed[job] = true
		u.queue = append(u.queue, job)
	}
}

// cancel takes an upload out of the queue, if it is there.
func (u *uploader) cancel(job upload) { delete(u.streamed, job) }

// finish does all that is left of an upload.
func (u *uploader) finish(job upload) {
	for !job.done() {
		job.step(true)
	}
}

// ready reports whether an upload is done, after doing it unless it is streamed.
func (u *uploader) ready(job upload) bool {
	if job.done() {
		return true
	}
	if u.streamed[job] {
		return false
	}
	u.finish(job)
	return true
}

// work goes through the queue, to its end or that of the frame's budget.
func (u *uploader) work(toTheEnd bool) {
	if len(u.queue) == 0 {
		return
	}
	deadline := u.clock.Now() + uploadBudget
	for _, job := range u.queue {
		for u.streamed[job] && !job.done() {
			inTime := toTheEnd || u.clock.Now() < deadline
			if !inTime || !job.step(toTheEnd) {
				break
			}
		}
		if job.done() {
			u.cancel(job)
		}
	}
	u.queue = slices.DeleteFunc(u.queue, func(job upload) bool { return !u.streamed[job] })
}
