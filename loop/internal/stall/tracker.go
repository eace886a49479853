// Package stall finds out where a loop's goroutine is while its frame is overdue.
//
// The loop tells a [Tracker] of each phase that it enters, which sets the time at which that is overdue. A watchdog
// wakes at that time, and nearly always finds that the loop has moved on. If not, it takes the goroutine's stack a
// few times (watchdog.go, stacks.go). If the frame then proves a hitch, those samples are weighed (verdict.go).
package stall

import (
	"time"

	"github.com/takt-engine/takt/internal/recent"
	"github.com/takt-engine/takt/loop/internal/cputime"
	"github.com/takt-engine/takt/loop/timing"
)

const (
	usualFrames    = 31 // "usual" is the median of this many, so that it moves when the recorder's does
	minUsualFrames = 4

	leastSlack = time.Millisecond
	// Another thread that wakes this close to a swap may make it some microseconds late.
	hush = 1800 * time.Microsecond
	// Reading the thread's CPU time is a system call, which is not worth making after a phase shorter than this.
	worthTiming = time.Millisecond
	// A frame that was longer than usual and no hitch is an example of what is harmless. Each frame forgets
	// this part of it.
	forgetting = 256
)

// A stretch is the time that the frame in progress spent in one phase.
type stretch struct {
	from, due, to time.Duration
	cpu           time.Duration // that the loop's thread had
}

// An overrun is what else is known of a stretch that ended after it was due.
type overrun struct {
	log        logbook
	processCPU time.Duration // that all threads had, from shortly before it was due
}

// A Tracker follows a loop through its frames. It belongs to the loop's goroutine, which must keep to one thread
// during a frame.
type Tracker struct {
	watchdog watchdog

	usual    [timing.Wait]recent.Durations
	harmless time.Duration // the most that a phase has lately overrun, with no hitch

	// Of the frame in progress.
	workSlack, swapSlack time.Duration // how much longer than usual a phase may take
	swapAt               time.Duration
	phase                timing.Phase
	stretches            [timing.Phases]stretch
	overruns             [timing.Phases]overrun
	thread               usage
}

// A usage is a reading of CPU time.
type usage struct{ at, cpu time.Duration }

// NewTracker returns a tracker for a loop whose clock is now, which must run in real time.
func NewTracker(now func() time.Duration) *Tracker {
	t := &Tracker{}
	t.watchdog.now = now
	for p := range t.usual {
		t.usual[p] = recent.New(usualFrames)
	}
	return t
}

// A Plan is the timetable of a frame.
type Plan struct {
	Start    time.Duration
	Deadline time.Duration // by when it must be drawn; zero if it is not planned that closely
	Interval time.Duration // that it aims at, if any
}

// Begin starts on a frame, before the wait for its start.
func (t *Tracker) Begin(plan Plan) {
	work := t.usually(timing.Input) + t.usually(timing.Update) + t.usually(timing.Render)
	t.swapSlack = timing.HitchThreshold(max(plan.Interval, work+t.usually(timing.Swap)))
	t.workSlack = t.swapSlack
	if plan.Deadline != 0 {
		spare := plan.Deadline - plan.Start - work
		t.workSlack = min(t.workSlack, max(spare, work/2, leastSlack))
	}
	t.workSlack = max(t.workSlack, t.harmless)
	t.swapAt = plan.Deadline

	due := plan.Start + t.workSlack // this is when the watchdog wakes in a steady frame
	if plan.Deadline != 0 && (due-plan.Deadline).Abs() < hush {
		due = plan.Deadline + hush
	}
	t.start(timing.Wait, plan.Start, due)
}

// Enter ends a phase and starts the next: input, update, render and swap, in that order.
func (t *Tracker) Enter(phase timing.Phase, now time.Duration) {
	ended := t.leave(now)
	if now-t.thread.at >= worthTiming {
		cpu := cputime.Thread()
		ended.cpu = cpu - t.thread.cpu
		t.thread = usage{at: now, cpu: cpu}
	}

	due := now + t.usually(phase) + t.workSlack
	if phase == timing.Swap {
		due = max(now, t.swapAt) + t.usually(phase) + max(t.swapSlack, t.harmless)
	}
	t.start(phase, now, due)
}

func (t *Tracker) start(phase timing.Phase, from, due time.Duration) {
	t.phase = phase
	t.stretches[phase] = stretch{from: from, due: due}
	if t.usual[timing.Swap].Len() < minUsualFrames { // nothing can be called overdue yet
		phase = timing.Wait
	}
	t.watchdog.expect(phase, due)
}

// End ends the last phase.
func (t *Tracker) End(now time.Duration) { t.leave(now) }

func (t *Tracker) leave(now time.Duration) *stretch {
	s := &t.stretches[t.phase]
	s.to = now
	if now > s.due {
		overdue := now - s.due
		if overdue > glance {
			t.watchdog.awaitSample(now - overdue/2) // one that this phase has held up is nearly done
		}
		log := t.watchdog.logbook(now)
		t.overruns[t.phase] = overrun{log: log, processCPU: cputime.Process() - log.calm.cpu}
		t.watchdog.stop()
	}
	return s
}

// Rest says that no frame is in progress.
func (t *Tracker) Rest() { t.watchdog.rest() }

// Stop says that none will come for now.
func (t *Tracker) Stop() { t.watchdog.stop() }

// Learn takes a frame that has been recorded as an example of what is usual.
func (t *Tracker) Learn(f *timing.Frame) {
	if !f.Counts() {
		return
	}
	t.harmless -= t.harmless / forgetting
	known := t.usual[timing.Swap].Full()
	for p := timing.Input; p <= timing.Swap; p++ {
		if p == timing.Update && f.Ticks == 0 {
			continue
		}
		if known && !f.Hitch && p != timing.Swap {
			over := f.Phase(p) - t.usually(p)
			t.harmless = max(t.harmless, over+over/8)
		}
		t.usual[p].Add(f.Phase(p))
	}
}

func (t *Tracker) usually(p timing.Phase) time.Duration {
	if p == timing.Wait {
		return 0
	}
	return t.usual[p].Median()
}
