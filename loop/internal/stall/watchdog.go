package stall

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/takt-engine/takt/loop/internal/cputime"
	"github.com/takt-engine/takt/loop/timing"
)

const (
	nap         = 3 * time.Millisecond   // at least, while the loop does no work: each waking costs CPU time
	retireAfter = 100 * time.Millisecond // with no frame
	lapseAfter  = 4 * time.Millisecond   // a timer may be this late for no reason

	samplesKept = 12
)

// A sample is the stacks that may be the loop's, at some instant between from and to.
type sample struct {
	from, to time.Duration
	stacks   [][]uintptr
	late     time.Duration // how long the watchdog had waited for a processor
	held     time.Duration // and how long it then waited for all goroutines to stop

	goroutines int
}

// A lapse is a time in which the watchdog should have run, and did not.
type lapse struct{ from, to time.Duration }

// A logbook is what the watchdog has seen lately.
type logbook struct {
	samples [samplesKept]sample // the latest last
	calm    usage               // by the process, when it last woke on time to find nothing overdue
	lapse   lapse               // the longest since then
	next    time.Duration       // when it should be heard from again
}

// noteLapse notes how late the watchdog is, and reports whether that is a lapse.
func (l *logbook) noteLapse(now time.Duration) bool {
	late := now - l.next
	if late < lapseAfter {
		return false
	}
	if l.lapse.to <= l.calm.at || late > l.lapse.to-l.lapse.from {
		l.lapse = lapse{from: l.next, to: now}
	}
	return true
}

// A watchdog takes samples while a phase is overdue. It is a timer that sets itself again, so the loop never has to
// wake another thread. It retires when no more frames come.
type watchdog struct {
	now func() time.Duration

	// Written by the loop.
	due     atomic.Int64 // zero between frames
	phase   atomic.Uint32
	running atomic.Bool

	mu  sync.Mutex
	log logbook

	sampling      sync.Mutex   // held while a sample is taken
	samplingSince atomic.Int64 // zero if none is

	// Used by one call of wake at a time.
	timer     *time.Timer
	camera    camera
	lastFrame time.Duration // when one was last seen in progress
	timetable timetable
}

// expect says by when the loop should have moved on from a phase. No stack is taken of a wait.
func (w *watchdog) expect(phase timing.Phase, due time.Duration) {
	w.due.Store(int64(due))
	w.phase.Store(uint32(phase))
	if !w.running.Load() {
		w.start(due)
	}
}

// rest says that no frame is in progress.
func (w *watchdog) rest() { w.due.Store(0) }

func (w *watchdog) start(due time.Duration) {
	w.running.Store(true)
	if w.timer == nil {
		w.camera.mark = markOfCaller()
		w.timer = time.AfterFunc(time.Hour, w.wake)
	}
	now := w.now()
	w.mu.Lock()
	w.log.next = now
	w.mu.Unlock()
	w.lastFrame = now
	w.sleepUntil(due)
}

// stop retires the watchdog at once, unless it is awake. Then it soon will itself.
func (w *watchdog) stop() {
	if w.timer != nil && w.timer.Stop() {
		w.running.Store(false)
	}
}

func (w *watchdog) wake() {
	process := w.readProcess()
	now := process.at
	due := time.Duration(w.due.Load())
	phase := timing.Phase(w.phase.Load())
	isOverdue := due != 0 && now >= due
	meant := w.noteWaking(process, isOverdue)

	if due != 0 {
		w.lastFrame = now
	} else if now-w.lastFrame > retireAfter {
		w.running.Store(false)
		return
	}

	switch {
	case isOverdue && phase != timing.Wait:
		if due != w.timetable.due {
			w.timetable = timetable{due: due, seen: process}
		}
		if w.timetable.wantsSample(process) {
			w.sample(meant, now)
		}
		w.sleepUntil(w.nextWaking(due))
	case due == 0 || phase == timing.Wait || phase == timing.Swap:
		w.sleepUntil(max(due, now+nap))
	default:
		w.sleepUntil(due)
	}
}

func (w *watchdog) readProcess() usage { return usage{at: w.now(), cpu: cputime.Process()} }

// noteWaking returns when the watchdog was meant to wake.
func (w *watchdog) noteWaking(process usage, isOverdue bool) (meant time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	lapsed := w.log.noteLapse(process.at)
	if !lapsed && !isOverdue {
		w.log.calm = process
	}
	meant = w.log.next
	w.log.next = process.at
	return meant
}

func (w *watchdog) sleepUntil(due time.Duration) {
	now := w.now()
	due = max(due, now)
	w.mu.Lock()
	w.log.noteLapse(now)
	w.log.next = due
	w.mu.Unlock()
	w.timer.Reset(due - now)
}

// sample takes the stacks, and logs them.
func (w *watchdog) sample(meant, now time.Duration) {
	w.sampling.Lock()
	defer w.sampling.Unlock()
	w.samplingSince.Store(int64(now))
	defer w.samplingSince.Store(0)

	stops := stopTimes()
	taken := sample{from: now, late: now - meant, stacks: w.camera.take()}
	taken.goroutines = runtime.NumGoroutine()
	done := w.readProcess()
	taken.to = done.at
	taken.held = longestStopSince(stops)
	w.timetable.sampled(done)

	w.mu.Lock()
	defer w.mu.Unlock()
	copy(w.log.samples[:], w.log.samples[1:])
	w.log.samples[samplesKept-1] = taken
}

// nextWaking is for a phase that is overdue. If the loop moves on sooner, it stops the watchdog and starts it anew.
func (w *watchdog) nextWaking(due time.Duration) time.Duration {
	if latest := time.Duration(w.due.Load()); latest != due {
		return latest
	}
	return w.timetable.nextGlance()
}

// awaitSample waits for any sample that has been under way since before that time.
func (w *watchdog) awaitSample(before time.Duration) {
	since := time.Duration(w.samplingSince.Load())
	if since != 0 && since < before {
		w.sampling.Lock()
		w.sampling.Unlock() //nolint:staticcheck // only the wait is wanted
	}
}

// logbook returns what has been seen until now.
func (w *watchdog) logbook(now time.Duration) logbook {
	w.mu.Lock()
	log := w.log
	w.mu.Unlock()
	log.noteLapse(now)
	return log
}
