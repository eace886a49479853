package engine

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/takt-engine/takt/internal/owner"
	"github.com/takt-engine/takt/loop/timing"
)

const (
	maxPanicDepth = 100
	maxOwnLines   = 4 // that the message of a panic names
)

// A caughtPanic is a panic as an error. Its first line names the game's own line of code, and the rest its callers.
type caughtPanic struct {
	value any
	stack []timing.Call // from where it panicked to where the engine called the game, if it did
}

// guard returns the error of f, or its panic.
func guard(f func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &caughtPanic{value: value, stack: panickingStack()}
		}
	}()
	return f()
}

// panickingStack is called from the function that guard defers.
func panickingStack() (stack []timing.Call) {
	const ofRecovery = 4 // runtime.Callers, this, the deferred function and the runtime's that calls it
	callers := make([]uintptr, maxPanicDepth)
	frames := runtime.CallersFrames(callers[:runtime.Callers(ofRecovery, callers)])
	own := 0
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if frame.Function == owner.Takt+"engine.guard" {
			break
		}
		call := timing.Call{Function: frame.Function, File: frame.File, Line: frame.Line}
		stack = append(stack, call)
		if isOwn(call) {
			own = len(stack)
		}
	}
	if own > 0 {
		return stack[:own]
	}
	return stack
}

func isOwn(c timing.Call) bool { return owner.Of(c.Function, c.File) == owner.Game }

func (p *caughtPanic) headline() string {
	if at := slices.IndexFunc(p.stack, isOwn); at >= 0 {
		return fmt.Sprintf("panic in %s: %v", p.stack[at], p.value)
	}
	return fmt.Sprint("panic: ", p.value)
}

func (p *caughtPanic) Error() string {
	message := p.headline()
	own := slices.DeleteFunc(slices.Clone(p.stack), func(c timing.Call) bool { return !isOwn(c) })
	for i := 1; i < min(len(own), maxOwnLines); i++ {
		message += "\ncalled from " + own[i].String()
	}
	return message
}

// trace writes the stack as Go does, so that editors and terminals link to its lines.
func (p *caughtPanic) trace() string {
	var text strings.Builder
	for _, call := range p.stack {
		fmt.Fprintf(&text, "\n%s(...)\n\t%s:%d", call.Function, call.File, call.Line)
	}
	return text.String()
}
