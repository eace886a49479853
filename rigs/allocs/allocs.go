// Package allocs counts allocations in tests.
package allocs

import (
	"runtime/debug"
	"slices"
	"testing"
)

// Of returns how often f allocates, once it has warmed up. Go counts for the whole process, where the collector
// and its cleanups allocate now and then, so this is the least of a few tries.
func Of(f func()) int {
	const tries = 3
	least := testing.AllocsPerRun(1, f)
	for try := 1; try < tries && least > 0; try++ {
		least = min(least, testing.AllocsPerRun(1, f))
	}
	return int(least)
}

// HasRaceDetector reports whether the tests were built with -race, under which a program takes memory of its own.
func HasRaceDetector() bool {
	build, _ := debug.ReadBuildInfo()
	return slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}
