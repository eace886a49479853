package window

import (
	"fmt"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// maxQueuedJobs is how many may wait before queueing another one blocks.
const maxQueuedJobs = 1024

// A background is a thread with a second context, which shares the window's objects.
type background struct {
	context *glfw.Window
	jobs    chan func()
	done    chan struct{}
}

// Background returns a function that queues jobs for another thread, such as compiling a shader
// with gl.Link. They run in order, in a context that shares the window's objects.
func (w *Window) Background() (queue func(job func()), err error) {
	handle := w.handle()
	if w.background == nil {
		context, err := createWithVersion(contextOnly, neededVersion, handle)
		if context == nil {
			return nil, fmt.Errorf("cannot make a second OpenGL context: %w", err)
		}
		w.background = &background{
			context: context,
			jobs:    make(chan func(), maxQueuedJobs),
			done:    make(chan struct{}),
		}
		go w.background.work()
	}
	jobs := w.background.jobs
	return func(job func()) { jobs <- job }, nil
}

func (b *background) work() {
	defer close(b.done)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for job := range b.jobs {
		b.context.MakeContextCurrent()
		job()
		glfw.DetachCurrentContext()
	}
}

func (b *background) close() {
	if b != nil {
		close(b.jobs)
		<-b.done
		b.context.Destroy()
	}
}
