package stall

import (
	"runtime"
	"slices"
)

// An iterator of iter.Pull runs as a coroutine: a goroutine of its own, to which the caller hands its thread.

// coroutineRoot is how many calls lie below a coroutine's function: runtime.corostart and runtime.goexit.
const coroutineRoot = 2

func nameOf(pc uintptr) string { return runtime.FuncForPC(pc - 1).Name() }

func hasHandedOver(stack []uintptr) bool { return nameOf(stack[0]) == "runtime.coroswitch" }

func isRunningCoroutine(stack []uintptr) bool {
	root := len(stack) - coroutineRoot
	return root > 0 && nameOf(stack[root]) == "runtime.corostart" && !hasHandedOver(stack)
}

// withCoroutine continues the stacks that have handed over into the coroutine that runs. It returns nil if there is
// no telling which that is.
func withCoroutine(stacks, running [][]uintptr) [][]uintptr {
	for i, stack := range stacks {
		if !hasHandedOver(stack) {
			continue
		}
		if len(running) != 1 {
			return nil
		}
		coroutine := running[0]
		stacks[i] = slices.Concat(coroutine[:len(coroutine)-coroutineRoot], stack)
	}
	return stacks
}
