package main

import "github.com/takt-engine/takt/tools"

// The tools are joined to the program here, so that main.go can be copied without them.
//
// They must not run from init itself: on Windows, Go holds Ctrl-C back until main has begun.
func init() {
	beforeDemo = func() {
		tools.Dispatch(source) // exits if the command line names a tool
	}
}
