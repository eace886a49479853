// This program prints whose code each call on a stack is, from within an iterator that the compiler inlines.
package main

import (
	"fmt"
	"maps"
	"path"
	"reflect"
	"runtime"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/owner"
)

var names = map[owner.Owner]string{owner.Library: "library", owner.Engine: "engine", owner.Game: "game"}

func main() {
	printAsIfInlined(reflect.ValueOf(mgl32.Ident4))
	printAsIfInlined(reflect.ValueOf(owner.Of))
	for range maps.Keys(map[int]int{1: 1}) {
		printOwners()
	}
}

func printOwners() {
	pcs := make([]uintptr, 16)
	frames := runtime.CallersFrames(pcs[:runtime.Callers(2, pcs)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		fmt.Println(path.Base(frame.File), names[owner.Of(frame.Function, frame.File)])
	}
}

// printAsIfInlined gives a function the name that the compiler would give its closure here.
func printAsIfInlined(function reflect.Value) {
	pc := function.Pointer()
	file, _ := runtime.FuncForPC(pc).FileLine(pc)
	fmt.Println(path.Base(file), names[owner.Of("main.main.Other.func1", file)])
}
