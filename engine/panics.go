package engine

import (
	"fmt"
	"path"
	"runtime"
	"runtime/debug"
	"strings"
)

const (
	enginePath    = "github.com/takt-engine/takt/"
	maxPanicDepth = 256
	maxOwnLines   = 4 // that the message of a panic names
)

// A caughtPanic is a panic as an error. Its first line names the game's own line of code, and the rest its callers.
type caughtPanic struct {
	message string
	stack   string // whole, as Go would print it
}

func (p *caughtPanic) Error() string { return p.message }

// guard returns the error of f, or its panic.
func guard(f func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &caughtPanic{message: describePanic(value, ownLines()), stack: string(debug.Stack())}
		}
	}()
	return f()
}

func describePanic(value any, lines []string) string {
	if len(lines) == 0 {
		return fmt.Sprint("panic: ", value)
	}
	message := fmt.Sprintf("panic in %s: %v", lines[0], value)
	for _, caller := range lines[1:min(len(lines), maxOwnLines)] {
		message += "\ncalled from " + caller
	}
	return message
}

// ownLines returns the lines of the game's own code that are on the stack within guard, the innermost first.
func ownLines() (lines []string) {
	module := ""
	if build, ok := debug.ReadBuildInfo(); ok {
		module = build.Main.Path
	}
	callers := make([]uintptr, maxPanicDepth)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if frame.Function == enginePath+"engine.guard" {
			break
		}
		if isOwn(frame.Function, module) {
			_, name, _ := strings.Cut(path.Base(frame.Function), ".")
			lines = append(lines, fmt.Sprintf("%s (%s:%d)", name, path.Base(frame.File), frame.Line))
		}
	}
	return lines
}

// isOwn tells a function of the program's own module from those of Go, Takt and other libraries.
func isOwn(function, module string) bool {
	if rest, inTakt := strings.CutPrefix(function, enginePath); inTakt {
		return strings.HasPrefix(rest, "examples/")
	}
	rest, inModule := strings.CutPrefix(function, module)
	return strings.HasPrefix(function, "main.") || inModule && strings.IndexAny(rest, "/.") == 0
}
