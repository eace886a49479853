package stall

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/takt-engine/takt/loop/internal/cputime"
	"github.com/takt-engine/takt/loop/timing"
)

const (
	nap         = 3 * time.Millisecond   // at least, while the loop does no work: each waking costs CPU time
	longestNap  = 50 * time.Millisecond  // between two samples
	retireAfter = 100 * time.Millisecond // with no frame
	lapseAfter  = 4 * time.Millisecond   // a timer may be this late for no reason

	// A sample holds a busy loop up for about 0.2 ms. So the gap to the next is this long at least, so many times
	// the time that the phase has been overdue, and so many times what the sample took.
	leastGap   = 4 * time.Millisecond
	gapFactor  = 4
	costFactor = 8

	samplesKept = 12
)

// A sample is the stacks that may be the loop's, at some instant between from and to.
type sample struct {
	from, to time.Duration
	stacks   [][]uintptr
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

	// Used by one call of wake at a time.
	timer      *time.Timer
	camera     camera
	lastFrame  time.Duration // when one was last seen in progress
	overdue    time.Duration // the due time of the phase that is being sampled
	nextSample time.Duration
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
	now := w.now()
	due := time.Duration(w.due.Load())
	phase := timing.Phase(w.phase.Load())
	isOverdue := due != 0 && now >= due
	w.noteWaking(now, isOverdue)

	if due != 0 {
		w.lastFrame = now
	} else if now-w.lastFrame > retireAfter {
		w.running.Store(false)
		return
	}

	switch {
	case isOverdue && phase != timing.Wait:
		w.sample(now, due)
		w.sleepUntil(w.afterSample(due))
	case due == 0 || phase == timing.Wait || phase == timing.Swap:
		w.sleepUntil(max(due, now+nap))
	default:
		w.sleepUntil(due)
	}
}

func (w *watchdog) noteWaking(now time.Duration, isOverdue bool) {
	used := cputime.Process()
	w.mu.Lock()
	defer w.mu.Unlock()
	lapsed := w.log.noteLapse(now)
	if !lapsed && !isOverdue {
		w.log.calm = usage{at: now, cpu: used}
	}
	w.log.next = now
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

// sample takes the stacks, if it is time to. Each holds the loop up a little, so they come ever more seldom.
func (w *watchdog) sample(now, due time.Duration) {
	if due != w.overdue {
		w.overdue = due
		w.nextSample = now
	}
	if now < w.nextSample {
		return
	}
	stacks := w.camera.take()
	done := w.now()
	w.nextSample = now + max(leastGap, (now-due)*gapFactor, (done-now)*costFactor)

	w.mu.Lock()
	defer w.mu.Unlock()
	copy(w.log.samples[:], w.log.samples[1:])
	w.log.samples[samplesKept-1] = sample{from: now, to: done, stacks: stacks}
}

// afterSample returns when to wake next. If the loop moves on before that, it stops the watchdog and starts it anew.
func (w *watchdog) afterSample(due time.Duration) time.Duration {
	if latest := time.Duration(w.due.Load()); latest != due {
		return latest
	}
	return min(w.nextSample, w.now()+longestNap)
}

// logbook returns what has been seen until now.
func (w *watchdog) logbook(now time.Duration) logbook {
	w.mu.Lock()
	log := w.log
	w.mu.Unlock()
	log.noteLapse(now)
	return log
}
