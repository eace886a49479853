package loop

import (
	"runtime"
	"time"

	"github.com/takt-engine/takt/loop/internal/stall"
	"github.com/takt-engine/takt/loop/timing"
)

// newStallTracker returns nil if there is no use for one: nothing is recorded, or the clock is not the real one.
func newStallTracker(clock Clock, recorder *timing.Recorder) *stall.Tracker {
	if recorder == nil {
		return nil
	}
	if _, isReal := clock.(SystemClock); !isReal {
		return nil
	}
	return stall.NewTracker(systemNow)
}

// enterFrame and leaveFrame go around all of a frame.
func (l *Loop) enterFrame() {
	l.doing.setPhase(timing.Wait)
	if l.stalls != nil {
		runtime.LockOSThread() // so that the thread's CPU time is the frame's
	}
}

func (l *Loop) leaveFrame() {
	l.doing.set(label{})
	if l.stalls != nil {
		l.stalls.Rest()
		runtime.UnlockOSThread()
	}
}

// expect is told the frame's timetable, before the wait for its start.
func (l *Loop) expect(s schedule, start time.Duration) {
	if l.stalls == nil {
		return
	}
	plan := stall.Plan{Start: start, Deadline: s.swap, Interval: s.target}
	if s.swap == 0 && s.delayed {
		plan.Deadline = s.slot
	}
	l.stalls.Begin(plan)
}

// enter starts a phase, and returns the time.
func (l *Loop) enter(phase timing.Phase) time.Duration {
	now := l.clock.Now()
	l.doing.setPhase(phase)
	if l.stalls != nil {
		l.stalls.Enter(phase, now)
	}
	return now
}

// record adds the frame to the timing. If it is a hitch, that asks where it stalled.
func (l *Loop) record(row *timing.Frame, ended time.Duration) {
	if l.stalls == nil {
		l.timing.Add(row)
		return
	}
	l.stalls.End(ended)
	l.timing.AddLocated(row, l.stalls.Locate)
	l.stalls.Learn(row)
}
