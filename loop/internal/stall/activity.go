package stall

import (
	"runtime"
	"slices"
	"strings"

	"github.com/takt-engine/takt/internal/owner"
	"github.com/takt-engine/takt/loop/timing"
)

// A sign is the start of the names of functions that show an activity.
type sign struct {
	prefix   string
	activity timing.Activity
}

// signs is in order of precedence: the collector takes locks, and a sleep or a driver makes system calls.
var signs = []sign{
	{prefix: "runtime.GC", activity: timing.Collecting},
	{prefix: "runtime.gcAssist", activity: timing.Collecting},
	{prefix: "runtime.gcStart", activity: timing.Collecting},
	{prefix: "runtime.deductSweepCredit", activity: timing.Collecting},
	{prefix: "runtime/debug.FreeOSMemory", activity: timing.Collecting},
	{prefix: owner.Takt + "loop.SystemClock.Spin", activity: timing.Busy},
	{prefix: owner.Takt + "loop.SystemClock.Sleep", activity: timing.Asleep},
	{prefix: owner.Takt + "loop/internal/cputime.", activity: timing.NotRun}, // reading a clock never blocks
	{prefix: "time.Sleep", activity: timing.Asleep},
	{prefix: "sync.runtime_Semacquire", activity: timing.BlockedOnLock},
	{prefix: "sync.runtime_notifyListWait", activity: timing.BlockedOnLock},
	{prefix: "internal/sync.runtime_Semacquire", activity: timing.BlockedOnLock},
	{prefix: "internal/poll.runtime_Semacquire", activity: timing.BlockedOnLock},
	{prefix: "internal/poll.runtime_pollWait", activity: timing.BlockedInSystemCall},
	{prefix: "github.com/go-gl/gl/", activity: timing.InDriver},
	{prefix: "github.com/go-gl/glfw/", activity: timing.InDriver},
	{prefix: owner.Takt + "window._Cfunc", activity: timing.InDriver},
	{prefix: owner.Takt + "internal/mainthread._Cfunc", activity: timing.InDriver}, // before each call of it
	{prefix: "syscall.", activity: timing.BlockedInSystemCall},
	{prefix: "golang.org/x/sys/", activity: timing.BlockedInSystemCall},
	{prefix: "runtime.cgocall", activity: timing.InC},
}

// A channel's functions are also on the stack of a goroutine that is only passing through them.
var channelWaits = []string{"runtime.chanrecv", "runtime.chansend", "runtime.selectgo", "runtime.block"}

// A sighting is the loop's stack at one instant of a stall.
type sighting struct {
	stack    []timing.Call // the innermost first
	inFrame  int           // how many of those calls the frame has made
	activity timing.Activity
	weight   float64 // the share of the stall that it stands for
}

func sight(pcs []uintptr) sighting {
	var s sighting
	frames := runtime.CallersFrames(pcs)
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		s.stack = append(s.stack, timing.Call{Function: frame.Function, File: frame.File, Line: frame.Line})
	}
	s.activity = activityOf(s.stack)
	s.stack = withoutInterruption(s.stack)
	s.inFrame = slices.IndexFunc(s.stack, func(c timing.Call) bool { return isFrame(c.Function) })
	if s.inFrame < 0 {
		s.inFrame = len(s.stack)
	}
	return s
}

// activityOf goes by the calls that the game's innermost line has made. Those further out have called it back.
func activityOf(stack []timing.Call) timing.Activity {
	if at := slices.IndexFunc(stack, isCallback); at >= 0 {
		stack = stack[:at]
	}
	for _, sign := range signs {
		if slices.ContainsFunc(stack, func(c timing.Call) bool { return strings.HasPrefix(c.Function, sign.prefix) }) {
			return sign.activity
		}
	}
	if len(stack) > 1 && stack[0].Function == "runtime.gopark" && slices.Contains(channelWaits, stack[1].Function) {
		return timing.BlockedOnChannel
	}
	return timing.Busy
}

func ownerOf(c timing.Call) owner.Owner { return owner.Of(c.Function, c.File) }

func isCallback(c timing.Call) bool {
	return strings.HasPrefix(c.Function, "runtime.cgocallback") || ownerOf(c) == owner.Game
}

// withoutInterruption drops the calls that taking the sample has caused.
//
// Go stops a running goroutine with a signal, or else as it enters a function. That one has done nothing yet,
// so the time is its caller's.
func withoutInterruption(stack []timing.Call) []timing.Call {
	signalled := slices.IndexFunc(stack, func(c timing.Call) bool { return c.Function == "runtime.asyncPreempt" })
	if signalled >= 0 {
		return stack[signalled+1:]
	}
	if ownerOf(stack[0]) != owner.Library {
		return stack[1:]
	}
	return stack
}
