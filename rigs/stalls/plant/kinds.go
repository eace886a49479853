// Package plant plants stalls of known kinds at known lines, and judges what the timing makes of them.
package plant

import (
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

// A Kind is one way to stall.
type Kind struct {
	Name     string
	Activity timing.Activity
	// Stall takes about that long, and returns the line that did. With no line, it returns the zero Call.
	Stall func(length time.Duration) timing.Call
	// LinesBefore is how many lines before that one take part too.
	LinesBefore int
}

// Kinds are those that need neither a window nor a signal.
var Kinds = []Kind{
	{Name: "busy", Activity: timing.Busy, Stall: compute},
	{Name: "lock", Activity: timing.BlockedOnLock, Stall: lock},
	{Name: "channel", Activity: timing.BlockedOnChannel, Stall: receive},
	{Name: "system call", Activity: timing.BlockedInSystemCall, Stall: read},
	{Name: "sleep", Activity: timing.Asleep, Stall: sleep},
	{Name: "garbage", Activity: timing.Collecting, Stall: collect},
}

// Above returns the line of its caller that is so many above the call.
func Above(lines int) timing.Call {
	pc, file, line, _ := runtime.Caller(1)
	return timing.Call{Function: runtime.FuncForPC(pc).Name(), File: file, Line: line - lines}
}

func compute(length time.Duration) timing.Call {
	for start := time.Now(); time.Since(start) < length; { //nolint:revive // watching the clock is the work
	}
	return Above(2)
}

func lock(length time.Duration) timing.Call {
	var held sync.Mutex
	held.Lock()
	time.AfterFunc(length, held.Unlock)
	held.Lock()
	return Above(1)
}

func receive(length time.Duration) timing.Call {
	<-time.After(length)
	return Above(1)
}

func read(length time.Duration) timing.Call {
	from, to, err := os.Pipe()
	if err != nil {
		panic(err)
	}
	defer from.Close()
	from.Fd() // makes it block, as a file on a slow disk does
	time.AfterFunc(length, func() { _ = to.Close() })
	_, _ = from.Read(make([]byte, 1))
	return Above(1)
}

func sleep(length time.Duration) timing.Call {
	time.Sleep(length)
	return Above(1)
}

// A Link is part of a heap that takes long to mark.
type Link struct{ next *Link }

// Ballast makes a collection as slow as it is in a large game, for as long as it is kept.
func Ballast() (chain *Link) {
	for range 1_000_000 {
		chain = &Link{next: chain}
	}
	return chain
}

func collect(length time.Duration) timing.Call {
	for start := time.Now(); time.Since(start) < length; {
		runtime.GC()
	}
	return Above(2)
}
