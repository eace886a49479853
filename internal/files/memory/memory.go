// Package memory tells whether a job fits under the caps that Linux has on the process's memory. Go cannot
// recover from running out, so the time to ask is before. On other systems it finds no cap.
package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"sync/atomic"
	"unsafe"
)

const (
	step   = 8 << 20  // bytes that may be taken between two looks at the caps
	margin = 48 << 20 // stays free: for that step, for garbage, and for what no loader counts
)

// Regrowth is how many times its size a large slice may map while it grows, since it fits none of its old rooms.
const Regrowth = 5

// unchecked is what all jobs have taken since the caps last had room, so that many small files add up.
var unchecked atomic.Int64

// Take returns a [Shortage] if there is no room for that many more bytes. It is cheap enough to call for each row.
func Take(size int) error { return new(Job).Take(size, 0) }

// Grow is [slices.Grow], if there is room.
func Grow[T any](list *[]T, more int) error {
	if more <= cap(*list)-len(*list) {
		return nil
	}
	var element T
	length := (len(*list) + more) * 5 / 4 // as append grows a long one
	if err := Take(length * int(unsafe.Sizeof(element))); err != nil {
		return err
	}
	*list = slices.Grow(*list, more)
	return nil
}

// A Job is the loading of something that takes more memory once it is used.
type Job struct {
	outside int64 // the least that the program will by then take besides its heap
	later   int64
	checked int64 // what later was when the caps last had room for it
}

// WindowUse is about what a program takes once it has a window, which it may have yet to open.
const WindowUse = 192 << 20

// NewJobToShow returns one that keeps room for a window, and for that many bytes more.
func NewJobToShow(more int64) *Job { return &Job{outside: WindowUse + more} }

var showsNothing atomic.Bool

// ShowNothing has all jobs keep no room for later. It is for a command that only reads a file.
func ShowNothing() { showsNothing.Store(true) }

// Take is as the function. It also keeps room for what the job will take later, with all that it has said before.
func (j *Job) Take(now, later int) error {
	j.later += int64(later)
	if showsNothing.Load() {
		*j = Job{}
	}
	if unchecked.Add(int64(now))+j.later-j.checked < step {
		return nil
	}
	collectEarly(int64(now) + j.later)
	if j.check(int64(now)) != nil {
		debug.FreeOSMemory()
		if err := j.check(int64(now)); err != nil {
			return err
		}
	}
	unchecked.Store(0)
	j.checked = j.later
	return nil
}

func (j *Job) check(now int64) error {
	h := readHeap()
	need := Need{Resident: now + j.later + margin, Mapped: j.later + margin}
	if h.idle < 2*now { // it lies in pieces, so not all of it serves
		need.Mapped += now
	}
	leastUse := Need{Resident: h.inUse + j.outside, Mapped: h.inUse + h.idle + j.outside}
	return Check(os.DirFS("/"), need, leastUse)
}

// collectEarly does not let the heap double, as Go would, once half of a cap is spoken for.
func collectEarly(coming int64) {
	h := readHeap()
	isTight := func(c ceiling) bool { return c.used+coming > c.limit/2 }
	if h.inUse > h.live+h.live/8+step && slices.ContainsFunc(readCaps(os.DirFS("/")), isTight) {
		runtime.GC()
	}
}

// Pace has the collector keep the heap under the caps from now on. It is for Takt's own commands, since a
// game's collector is the game's to set. It yields to a lower GOMEMLIMIT.
func Pace() {
	for _, c := range readCaps(os.DirFS("/")) {
		debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), c.limit/4*3))
	}
}

// heap is Go's, in bytes.
type heap struct {
	inUse int64 // with garbage
	live  int64 // as of the last collection
	idle  int64 // mapped, and free
}

func readHeap() heap {
	size := func(name string) int64 {
		sample := []metrics.Sample{{Name: name}}
		metrics.Read(sample)
		return int64(sample[0].Value.Uint64())
	}
	return heap{
		inUse: size("/memory/classes/heap/objects:bytes"),
		live:  size("/gc/heap/live:bytes"),
		idle:  size("/memory/classes/heap/free:bytes") + size("/memory/classes/heap/released:bytes"),
	}
}
