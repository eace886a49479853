package loop_test

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
	_ "github.com/takt-engine/takt/rigs/seeded"
)

func TestEachStyleHasItsGameSpeed(t *testing.T) {
	speeds := map[string]struct{ fast, slow float64 }{ // on a machine that is fast, or too slow
		"simple":   {fast: 8.33, slow: 0.417},
		"nap":      {fast: 1, slow: 0.417},
		"variable": {fast: 1, slow: 1},
		"gated":    {fast: 1, slow: 0.417},
		"catchup":  {fast: 1, slow: 1},
		"smooth":   {fast: 1, slow: 1},
	}
	for _, style := range loop.Styles() {
		wanted := speeds[style.Name]
		for work, want := range map[time.Duration]float64{2 * ms: wanted.fast, 40 * ms: wanted.slow} {
			m := simulate.New(loop.Config{Style: style})
			m.Work = simulate.Steady(work)
			m.Run(20 * time.Second)
			if speed := m.Loop.Totals().Ticked.Seconds() / 20; math.Abs(speed-want) > 0.01 {
				t.Errorf("%s with %v frames: speed %.3f, want %v", style.Name, work, speed, want)
			}
		}
	}
}

func TestGatedDrawsOncePerTick(t *testing.T) {
	m := simulate.New(loop.Config{Style: loop.Gated})
	m.Late = simulate.Between(0, 3*ms, 1)
	frames := m.Run(10 * time.Second)[1:]
	wantRate(t, frames, 60, 0.05)
	if slices.ContainsFunc(frames, func(f simulate.Shown) bool { return f.Ticks != 1 }) {
		t.Error("a frame had other than one tick")
	}
}

func TestTheFirstFrameHasNoElapsedTime(t *testing.T) {
	m := simulate.New(loop.Config{})
	m.Time += time.Hour
	m.Frame()
	if m.Loop.Elapsed() != 0 || m.Loop.Totals() != (loop.Totals{}) {
		t.Errorf("elapsed %v, totals %+v", m.Loop.Elapsed(), m.Loop.Totals())
	}
}

func TestCatchingUpIsCappedAndCounted(t *testing.T) {
	stalls := map[string]time.Duration{"slow ticks": 0, "suspend": 8 * time.Hour, "blocked poll": 5 * time.Second}
	for name, stall := range stalls {
		m := simulate.New(loop.Config{}).Connect(60)
		m.Run(time.Second)
		if stall == 0 {
			m.TickCost = 25 * ms
		}
		m.Time += stall
		for _, f := range m.Run(5 * time.Second) {
			if f.Ticks > 8 {
				t.Fatalf("%s: %d ticks in a frame", name, f.Ticks)
			}
		}
		if dropped := m.Loop.Totals().Dropped; dropped < max(stall-200*ms, time.Second) {
			t.Errorf("%s: dropped %v", name, dropped)
		}
		m.Hooks.Input = func() error { return loop.Stop }
		if err := m.Loop.Run(t.Context(), m.Hooks); err != nil {
			t.Errorf("%s: quitting gave %v", name, err)
		}
	}
}

func TestAllTimeIsAccountedFor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config := loop.Config{
			Style:    rapid.SampledFrom([]loop.Style{loop.Gated, loop.CatchUp, loop.Smooth}).Draw(t, "style"),
			TickRate: rapid.Float64Range(1, 1000).Draw(t, "tick rate"),
			FrameCap: rapid.SampledFrom([]float64{0, 0, 24, 60, 144}).Draw(t, "cap"),
		}
		m := simulate.New(config)
		if rapid.Bool().Draw(t, "vsync") {
			m.Connect(rapid.Float64Range(30, 360).Draw(t, "refresh"))
			m.Queue = rapid.IntRange(0, 3).Draw(t, "queue")
		}

		state := 1.0
		step := func(x float64, dt time.Duration) float64 { return x + math.Cos(x)*dt.Seconds() + dt.Seconds() }
		update := m.Hooks.Update
		m.Hooks.Update = func(dt time.Duration) error {
			state = step(state, dt)
			return update(dt)
		}

		start := m.Time
		for range rapid.IntRange(1, 6).Draw(t, "stretches") {
			least := time.Duration(rapid.IntRange(100, 30_000).Draw(t, "least µs")) * us
			spread := time.Duration(rapid.IntRange(0, 20_000).Draw(t, "spread µs")) * us
			m.Work = simulate.Between(least, least+spread, 1)
			m.Time += rapid.SampledFrom([]time.Duration{0, 50 * ms, 5 * time.Second}).Draw(t, "stall")
			if m.Loop.Totals() == (loop.Totals{}) && m.Last.At == 0 {
				start = m.Time
			}
			for range 80 {
				before := m.Last
				m.Frame()
				a := m.Loop.Totals()
				balanced := a.Real == a.Ticked+a.Dropped+a.Remainder+a.Leftover
				offClock := m.Time - start - a.Real
				if !balanced || offClock.Abs() > 200*ms || a.Leftover.Abs() > 200*ms {
					t.Fatalf("after %v the account is %+v", m.Time-start, a)
				}
				if m.Last.Blend < 0 || m.Last.Blend > 1 || m.Last.Game < before.Game-us {
					t.Fatalf("frame %+v after %+v", m.Last, before)
				}
			}
		}
		want := 1.0
		for range m.Loop.Totals().Ticks {
			want = step(want, m.Loop.TickLength())
		}
		if state != want {
			t.Fatalf("the state is %v, but that many ticks alone give %v", state, want)
		}
	})
}

func TestADayDriftsLessThanATick(t *testing.T) {
	if testing.Short() {
		t.Skip("five million frames")
	}
	m := simulate.New(loop.Config{}).Connect(59.94)
	m.Noise = simulate.Between(0, 600*us, 1)
	start := m.Time
	for m.Time-start < 24*time.Hour {
		m.Frame()
	}
	last := m.Time
	m.Frame()
	totals := m.Loop.Totals()
	game := time.Duration(float64(totals.Ticks)/60*float64(time.Second)) + totals.Remainder
	if drift := game - (last - start); drift.Abs() >= tick {
		t.Errorf("drifted %v", drift)
	}
}

func TestBadSettingsAreRefusedWithTheChoices(t *testing.T) {
	l := simulate.New(loop.Config{}).Loop
	for _, hz := range []float64{0, -60, math.NaN(), math.Inf(1), 1e9, 1e-9} {
		if err := l.SetTickRate(hz); err == nil || !strings.Contains(err.Error(), "1 to 10000") {
			t.Errorf("tick rate %v: %v", hz, err)
		}
		if _, err := loop.New(loop.Config{FrameCap: hz}); (err == nil) != (hz == 0) {
			t.Errorf("frame cap %v: %v", hz, err)
		}
		if l.SetSpeed(hz) == nil {
			t.Errorf("speed %v was accepted", hz)
		}
	}
	_, err := loop.StyleNamed("warp")
	if err == nil || !strings.Contains(err.Error(), "simple, nap, variable, gated, catchup, smooth") {
		t.Error(err)
	}
}

func TestPauseStepAndSpeedWorkUnderEveryStyle(t *testing.T) {
	for _, style := range loop.Styles() {
		m := simulate.New(loop.Config{Style: style}).Connect(60)
		m.Run(time.Second)
		m.Loop.SetPaused(true)
		before := m.Last
		if frames := m.Run(time.Second); len(frames) < 59 || m.Last.Game != before.Game {
			t.Errorf("%s: paused, %d frames moved the picture by %v", style.Name, len(frames), m.Last.Game-before.Game)
		}

		m.Loop.Step()
		m.Run(time.Second)
		if (m.Last.Game - before.Game - tick).Abs() > us {
			t.Errorf("%s: a single step moved %v", style.Name, m.Last.Game-before.Game)
		}

		m.Loop.SetPaused(false)
		before = m.Last
		resumed := m.Run(ms)[0]
		if resumed.Game-before.Game > 2*tick {
			t.Errorf("%s: resuming jumped", style.Name)
		}

		speeds := []float64{0.25, 3}
		if style.Name == "gated" {
			speeds = speeds[:1] // one tick a frame is its nature
		}
		for _, speed := range speeds {
			if err := m.Loop.SetSpeed(speed); err != nil {
				t.Fatal(err)
			}
			before = m.Last
			m.Run(10 * time.Second)
			if math.Abs((m.Last.Game-before.Game).Seconds()/10-speed) > 0.02 {
				t.Errorf("%s: at speed %v, 10 s gave %v", style.Name, speed, m.Last.Game-before.Game)
			}
		}
	}
}

func TestChangingTheTickRateDoesNotShow(t *testing.T) {
	m := simulate.New(loop.Config{}).Connect(144)
	m.Run(time.Second)
	var frames []simulate.Shown
	for _, rate := range []float64{10, 240, 7, 60} {
		if err := m.Loop.SetTickRate(rate); err != nil {
			t.Fatal(err)
		}
		frames = append(frames, m.Run(530*ms)...)
	}
	wantEven(t, frames, 50*us)
}

func TestChangingStyleOrCapNeverJumps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := simulate.New(loop.Config{}).Connect(144)
		frames := m.Run(time.Second)
		for range 4 {
			m.Loop.SetStyle(rapid.SampledFrom(loop.Styles()).Draw(t, "style"))
			if err := m.Loop.SetFrameCap(rapid.SampledFrom([]float64{0, 72, 100}).Draw(t, "cap")); err != nil {
				t.Fatal(err)
			}
			frames = append(frames, m.Run(time.Duration(rapid.IntRange(1, 500).Draw(t, "ms"))*ms)...)
		}
		for i, f := range frames[1:] {
			passed := max(f.At-frames[i].At, f.Polled-frames[i].Polled) // only an even style goes by the screen
			if step := f.Game - frames[i].Game; step < -us || step > passed+tick+us {
				t.Fatalf("frame %+v after %+v", f, frames[i])
			}
		}
	})
}

type countingLimiter struct {
	clock *simulate.Clock
	waits int
}

func (l *countingLimiter) WaitUntil(deadline time.Duration) {
	l.waits++
	l.clock.Sleep(deadline)
}

func TestOwnSteppingLimiterAndClock(t *testing.T) {
	limiter := &countingLimiter{clock: &simulate.Clock{}}
	halves := loop.Style{Step: func(b loop.Budget) loop.Plan { return loop.Plan{Ticks: 2, Length: b.Elapsed / 2} }}
	l, err := loop.New(loop.Config{Style: halves, FrameCap: 100, Clock: limiter.clock, Limiter: limiter})
	if err != nil {
		t.Fatal(err)
	}
	done := errors.New("done")
	err = l.Run(t.Context(), loop.Hooks{Render: func(float32) error {
		if l.Totals().Ticks == 22 {
			return done
		}
		return nil
	}})
	if !errors.Is(err, done) || limiter.waits != 10 || l.Totals().Ticked != 100*ms {
		t.Errorf("%v after %d waits, %+v", err, limiter.waits, l.Totals())
	}
}

func TestPostedFunctionsRunOnTheLoopOrAreRefused(t *testing.T) {
	m := simulate.New(loop.Config{})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var accepted atomic.Int64
	var ran int64 // unguarded: the race detector checks that only the loop touches it
	var posters sync.WaitGroup
	for range 4 {
		posters.Go(func() {
			for range 500 {
				if m.Loop.Post(func() { ran++ }) {
					accepted.Add(1)
				}
			}
			cancel()
		})
	}
	if err := m.Loop.Run(ctx, m.Hooks); err != nil {
		t.Fatal(err)
	}
	posters.Wait()
	if ran != accepted.Load() || ran < 500 || m.Loop.Post(func() {}) {
		t.Errorf("%d accepted, %d ran", accepted.Load(), ran)
	}
}

// The loop only ends if the other goroutine gets its work and its collections done meanwhile.
func TestOthersGetOnWhileTheLimiterWaits(t *testing.T) {
	for _, procs := range []int{1, 2} {
		for _, rate := range []float64{240, 2000} {
			previous := runtime.GOMAXPROCS(procs)
			l, err := loop.New(loop.Config{FrameCap: rate})
			if err != nil {
				t.Fatal(err)
			}
			ctx, cancel := context.WithCancel(t.Context())
			var collected atomic.Int64
			l.Post(func() {
				go func() {
					defer cancel()
					for range 5 {
						time.Sleep(ms)
						runtime.GC()
						collected.Add(1)
					}
				}()
			})
			runtime.LockOSThread()
			err = l.Run(ctx, loop.Hooks{})
			runtime.UnlockOSThread()
			runtime.GOMAXPROCS(previous)
			if err != nil || collected.Load() != 5 {
				t.Errorf("%d collections, %v", collected.Load(), err)
			}
		}
	}
}
