package loop_test

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"sort"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/rigs/allocs"
	"github.com/takt-engine/takt/rigs/stalls/plant"
)

// These tests stall for real, since stacks are taken in real time. A busy machine may leave a stall unnamed, or
// really not run it, so each is tried until it has a verdict of its own.
const (
	stallLength = 60 * ms
	stallTries  = 20
)

// stallIn runs a loop whose update calls always, and also stall until that gives a hitch with a verdict.
func stallIn(t *testing.T, always, stall func()) timing.Hitch {
	t.Helper()
	recorder := timing.NewRecorder(0)
	l, err := loop.New(loop.Config{Style: loop.Simple, FrameCap: 500, Timing: recorder})
	if err != nil {
		t.Fatal(err)
	}
	stalls := false
	hooks := &loop.Hooks{Update: func(time.Duration) error {
		always()
		if stalls {
			stall()
		}
		always()
		return nil
	}}

	var hitch timing.Hitch
	for range stallTries {
		const apart = 20
		for i := range apart {
			stalls = i == apart-1
			if err := l.Frame(hooks); err != nil {
				t.Fatal(err)
			}
		}
		hitch, _ = recorder.LastHitch()
		inconclusive := []timing.Activity{"", timing.NotRun, timing.CrowdedOut}
		isPlanted := hitch.Frame == recorder.Len()-1 && hitch.Cause == "update"
		if isPlanted && !slices.Contains(inconclusive, hitch.Activity) {
			break
		}
	}
	return hitch
}

func nothing() {}

func checkKinds(t *testing.T, depth int) {
	t.Helper()
	for _, kind := range plant.Kinds {
		stall := plant.Stall{Kind: kind, Depth: depth, Length: stallLength}
		stall.Hitch = stallIn(t, nothing, stall.Run)
		if stall.Verdict() != plant.Right {
			t.Errorf("%v, want %v", stall, stall.At)
		}
	}
}

func TestAStallIsNamedByItsKindAndLine(t *testing.T) {
	for _, depth := range []int{0, 200} {
		checkKinds(t, depth)
	}
}

func TestAStallIsNamedWithOneProcessor(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	checkKinds(t, 3)
}

// park starts goroutines that wait until the test is over.
func park(tb testing.TB, count int) {
	tb.Helper()
	var parked sync.WaitGroup
	for range count {
		parked.Go(func() { <-tb.Context().Done() })
	}
	tb.Cleanup(parked.Wait)
}

func TestAStallIsNamedAmongManyGoroutines(t *testing.T) {
	park(t, 1000)
	checkKinds(t, 60)
}

func think(length time.Duration) {
	for start := time.Now(); time.Since(start) < length; {
		continue
	}
}

func doze() { time.Sleep(stallLength) }

func TestAHitchReadsAsOneLineAndKeepsItsStack(t *testing.T) {
	hitch := stallIn(t, nothing, func() { doze() })
	line := regexp.MustCompile(`^frame \d+ took [\d.]+ ms: update [\d.]+ ms, asleep in doze \(stall_test\.go:\d+\)$`)
	if !line.MatchString(hitch.String()) {
		t.Errorf("it reads %q", hitch)
	}

	var stack string
	for _, call := range hitch.Stack {
		stack += call.Function + " "
	}
	whole := regexp.MustCompile(`time\.Sleep .*\.doze .*\.Frame .*\.TestAHitchReadsAsOneLine.* runtime\.goexit $`)
	if !whole.MatchString(stack) {
		t.Errorf("the stack is %s", stack)
	}
}

func TestTheUsualWorkIsNotBlamedForAStallBesideIt(t *testing.T) {
	hitch := stallIn(t, func() { think(3 * ms) }, doze)
	if hitch.Activity != timing.Asleep {
		t.Error(hitch)
	}
}

func TestTheLongerOfTwoStallsIsNamed(t *testing.T) {
	for _, order := range [][]time.Duration{{10 * ms, 150 * ms}, {150 * ms, 10 * ms}} {
		hitch := stallIn(t, nothing, func() {
			time.Sleep(order[0])
			<-time.After(order[1])
		})
		if isFirst := hitch.Activity == timing.Asleep; isFirst != (order[0] > order[1]) {
			t.Errorf("a sleep and a wait of %v: %v", order, hitch)
		}
	}
}

func TestAWaitIsNamedThoughAShorterComputationCameFirst(t *testing.T) {
	hitch := stallIn(t, nothing, func() {
		think(30 * ms)
		time.Sleep(70 * ms)
	})
	if hitch.Activity != timing.Asleep {
		t.Error(hitch)
	}
}

func shift(memory []byte)  { copy(memory, memory[1:]) }
func search(memory []byte) { _ = bytes.Count(memory, []byte{1}) }

// blamesOtherWork reports whether a hitch is put down to any Go code but those two.
func blamesOtherWork(hitch timing.Hitch) bool {
	isRight := slices.ContainsFunc(hitch.Stack, func(c timing.Call) bool {
		return strings.HasSuffix(c.Function, ".shift") || strings.HasSuffix(c.Function, ".search")
	})
	return hitch.Activity == timing.Busy && !isRight
}

func TestWhatFollowsALongCopyIsNotBlamedForIt(t *testing.T) {
	memory := bytes.Repeat([]byte{1}, 256<<20)
	stalls := map[string]func(){
		"a copy":   func() { shift(memory) },
		"a search": func() { search(memory) },
	}
	for name, stall := range stalls {
		hitch := stallIn(t, nothing, func() {
			stall()
			think(2 * ms)
		})
		isNear := strings.Contains(hitch.String(), "busy in a long copy or other assembly, near ")
		if blamesOtherWork(hitch) || hitch.Activity == timing.Uninterruptible && !isNear {
			t.Errorf("%s: %v", name, hitch)
		}
	}
}

// A collection that starts during a copy stops all else until that is over, so the sample comes late.
func TestASampleThatComesLateDoesNotBlameTheLastOfTheWork(t *testing.T) {
	memory := bytes.Repeat([]byte{1}, 256<<20)
	hitch := stallIn(t, nothing, func() {
		go runtime.GC()
		search(memory)
		think(ms)
	})
	if blamesOtherWork(hitch) {
		t.Error(hitch)
	}
}

// Taking a sample allocates, and so may itself start a collection, which waits for the copy.
func TestASampleThatStartsACollectionDoesNotBlameTheLastOfTheWork(t *testing.T) {
	memory := bytes.Repeat([]byte{1}, 256<<20)
	const never, atOnce = -1, 0
	usual := debug.SetGCPercent(never)
	defer debug.SetGCPercent(usual)
	for _, goroutines := range []int{0, 5000} {
		park(t, goroutines)
		runtime.GC()
		hitch := stallIn(t, nothing, func() {
			debug.SetGCPercent(atOnce)
			search(memory)
			think(ms)
			debug.SetGCPercent(never)
		})
		if blamesOtherWork(hitch) {
			t.Errorf("with %d goroutines: %v", goroutines, hitch)
		}
	}
}

func TestAStallInACoroutineIsNamed(t *testing.T) {
	script := func(func(int) bool) { doze() }
	hitch := stallIn(t, nothing, func() {
		next, stop := iter.Pull(script)
		defer stop()
		next()
	})
	reachesTheLoop := slices.ContainsFunc(hitch.Stack, func(c timing.Call) bool {
		return strings.HasSuffix(c.Function, "(*Loop).Frame")
	})
	if hitch.Activity != timing.Asleep || !strings.HasSuffix(hitch.At.Function, ".doze") || !reachesTheLoop {
		t.Error(hitch, hitch.Stack)
	}
}

func TestEachOfARunOfStallsIsNamedUntilTheyAreUsual(t *testing.T) {
	recorder := timing.NewRecorder(0)
	l, err := loop.New(loop.Config{Style: loop.Simple, FrameCap: 500, Timing: recorder})
	if err != nil {
		t.Fatal(err)
	}
	const steady, stalled = 40, 16
	hooks := &loop.Hooks{Update: func(time.Duration) error {
		if recorder.Len() >= steady {
			doze()
		}
		return nil
	}}
	for range steady + stalled {
		if err := l.Frame(hooks); err != nil {
			t.Fatal(err)
		}
	}
	group := recorder.Report().Summary.Groups[0]
	if group.Worst.Activity != timing.Asleep || group.Count < stalled*3/4 { // a busy machine may hide a few
		t.Errorf("of %d stalls: %v", stalled, group)
	}
}

func TestALibraryIsNotTheGamesCode(t *testing.T) {
	text := []byte(strings.Repeat("ab", 10_000))
	pattern := regexp.MustCompile(`(a|b)*c`)
	var want timing.Call
	hitch := stallIn(t, nothing, func() {
		for start := time.Now(); time.Since(start) < stallLength; {
			pattern.Match(text)
		}
		want = plant.Above(2)
	})
	if hitch.Activity != timing.Busy || hitch.At != want {
		t.Errorf("%v, want %v", hitch, want)
	}
}

func TestTheGamesCodeIsFoundUnderALibrary(t *testing.T) {
	hitch := stallIn(t, nothing, func() {
		sort.Search(1, func(int) bool {
			doze()
			return true
		})
	})
	if !strings.HasSuffix(hitch.At.Function, ".doze") {
		t.Error(hitch)
	}
}

func TestAnotherLoopIsNotTakenForThisOne(t *testing.T) {
	other, err := loop.New(loop.Config{Timing: timing.NewRecorder(0)})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	running.Go(func() {
		_ = other.Run(ctx, loop.Hooks{Input: func() error {
			<-ctx.Done()
			return nil
		}})
	})

	if hitch := stallIn(t, nothing, doze); hitch.Activity != timing.Asleep {
		t.Error(hitch)
	}
}

func TestARecordedFrameAllocatesNothing(t *testing.T) {
	for _, labels := range []bool{false, true} {
		l, err := loop.New(loop.Config{FrameCap: 5000, Timing: timing.NewRecorder(0), ProfileLabels: labels})
		if err != nil {
			t.Fatal(err)
		}
		hooks := &loop.Hooks{Input: func() error {
			l.Span("work").End()
			return nil
		}}
		frames := func() {
			for range 50 { // long enough for the watchdog to wake
				_ = l.Frame(hooks)
			}
		}
		count := allocs.Of(frames)
		for try := 1; try < stallTries && count > 0; try++ { // a busy machine makes hitches, which do allocate
			count = allocs.Of(frames)
		}
		if count != 0 {
			t.Errorf("with labels %t, 50 frames allocate %d times", labels, count)
		}
	}
}

// unwatchedClock is the system's, but a loop cannot tell, and so takes no stacks.
type unwatchedClock struct{ loop.SystemClock }

// BenchmarkSampling gives the median of how much of a stall its goroutine is held up for.
func BenchmarkSampling(b *testing.B) {
	for _, goroutines := range []int{0, 10_000} {
		for _, length := range []time.Duration{20 * ms, 100 * ms, time.Second} {
			for _, clock := range []loop.Clock{unwatchedClock{}, loop.SystemClock{}} {
				b.Run(fmt.Sprintf("%d/%v/%T", goroutines, length, clock), func(b *testing.B) {
					park(b, goroutines)
					benchmarkSampling(b, clock, length)
				})
			}
		}
	}
}

func benchmarkSampling(b *testing.B, clock loop.Clock, length time.Duration) {
	b.Helper()
	l, err := loop.New(loop.Config{Style: loop.Simple, FrameCap: 240, Clock: clock, Timing: timing.NewRecorder(0)})
	if err != nil {
		b.Fatal(err)
	}
	runtime.LockOSThread() // as it is in any game
	defer runtime.UnlockOSThread()
	var losses []time.Duration
	steady := &loop.Hooks{}
	stalled := &loop.Hooks{Update: func(time.Duration) error {
		losses = append(losses, lostOf(length))
		return nil
	}}
	for b.Loop() {
		for range 20 {
			_ = l.Frame(steady)
		}
		_ = l.Frame(stalled)
	}
	slices.Sort(losses)
	b.ReportMetric(float64(losses[len(losses)/2].Microseconds()), "µs-lost")
}

// lostOf watches the clock for that long, and adds up its jumps.
func lostOf(length time.Duration) (lost time.Duration) {
	const jump = 3 * time.Microsecond
	start := time.Now()
	for last := time.Duration(0); last < length; {
		now := time.Since(start)
		if now-last > jump {
			lost += now - last
		}
		last = now
	}
	return lost
}
