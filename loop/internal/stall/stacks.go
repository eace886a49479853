package stall

import (
	"bytes"
	"runtime"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"

	"github.com/takt-engine/takt/internal/owner"
)

// Go gives another goroutine's stack only among those of all. runtime.Stack stops the world for as long as that
// takes; a goroutine profile does so only for an instant before and after.
const (
	fewGoroutines  = 200    // with more, only the innermost 32 calls are taken, which is three times as quick
	mostGoroutines = 50_000 // with more, none are
	mostLoops      = 16     // that are told apart
	deepest        = 1024   // the most calls that Go can be set to record
)

// isFrame reports whether a function is the one that all of a frame runs in.
func isFrame(function string) bool { return function == owner.Takt+"loop.(*Loop).Frame" }

// A mark is what the stack of a loop is known by.
type mark struct {
	frame uintptr // the place in Loop.Frame that is on it
	end   uintptr // the outermost call of any stack that is whole
}

// markOfCaller must be called from within a frame.
func markOfCaller() mark {
	outer := callsAroundFrame()
	return mark{frame: outer[0], end: outer[len(outer)-1]}
}

// callsAroundFrame returns the caller's stack from Loop.Frame outwards.
func callsAroundFrame() []uintptr {
	stack := make([]uintptr, deepest)
	stack = stack[:runtime.Callers(0, stack)]
	at := slices.IndexFunc(stack, func(pc uintptr) bool { return isFrame(nameOf(pc)) })
	return stack[at:]
}

// A camera takes the stacks of all goroutines, and keeps those that may be a loop's.
type camera struct {
	mark    mark
	text    bytes.Buffer
	records []runtime.StackRecord

	marked, cut, coroutines [][]uintptr
}

func (c *camera) take() [][]uintptr {
	c.marked = nil
	c.cut = nil
	c.coroutines = nil
	count := runtime.NumGoroutine()
	switch {
	case count <= fewGoroutines:
		c.takeDeep()
	case count <= mostGoroutines:
		c.takeShallow(count)
	}
	if len(c.marked) > mostLoops {
		return nil
	}
	return withCoroutine(append(c.marked, c.cut...), c.coroutines)
}

// takeDeep reads a profile's lines of the form "COUNT @ PC PC…".
func (c *camera) takeDeep() {
	const asText = 1
	c.text.Reset()
	_ = pprof.Lookup("goroutine").WriteTo(&c.text, asText) // a buffer cannot fail
	var stack []uintptr
	for line := range strings.Lines(c.text.String()) {
		head, tail, _ := strings.Cut(line, " @ ")
		count, err := strconv.Atoi(head)
		if err != nil {
			continue
		}
		stack = stack[:0]
		for field := range strings.FieldsSeq(tail) {
			pc, _ := strconv.ParseUint(field, 0, 64)
			stack = append(stack, uintptr(pc))
		}
		for range count {
			c.consider(stack)
		}
	}
}

func (c *camera) takeShallow(goroutines int) {
	if room := goroutines + goroutines/16; len(c.records) < room {
		c.records = make([]runtime.StackRecord, room+room/16)
	}
	count, fits := runtime.GoroutineProfile(c.records)
	if !fits {
		return
	}
	for i := range c.records[:count] {
		c.consider(c.records[i].Stack())
	}
}

// consider keeps a stack that is within a frame, too deep to tell, or of a coroutine that a frame may have called.
// Two of the last kinds are enough to be in doubt.
func (c *camera) consider(stack []uintptr) {
	switch {
	case len(stack) == 0:
	case slices.Contains(stack, c.mark.frame):
		if len(c.marked) <= mostLoops {
			c.marked = append(c.marked, slices.Clone(stack))
		}
	case stack[len(stack)-1] != c.mark.end && len(c.cut) < 2:
		c.cut = append(c.cut, slices.Clone(stack))
	case isRunningCoroutine(stack) && len(c.coroutines) < 2:
		c.coroutines = append(c.coroutines, slices.Clone(stack))
	}
}

// pick returns the one stack that can be that of the goroutine with those calls around its frame, or nil.
func pick(stacks [][]uintptr, around []uintptr) []uintptr {
	var matching, cut [][]uintptr
	for _, stack := range stacks {
		at := slices.Index(stack, around[0])
		if at < 0 {
			cut = append(cut, stack)
			continue
		}
		outer := stack[at:]
		if len(outer) <= len(around) && slices.Equal(outer, around[:len(outer)]) {
			matching = append(matching, stack)
		}
	}
	if len(matching) == 0 {
		matching = cut
	}
	if len(matching) != 1 {
		return nil
	}
	return matching[0]
}
