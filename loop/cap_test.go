package loop_test

import (
	"cmp"
	"fmt"
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
	"github.com/takt-engine/takt/loop/timing"
)

const pixel = 900 * us // of judder, at 1200 px a second

func juddering(frames []simulate.Shown) (count int) {
	for _, judder := range simulate.Judder(frames) {
		if judder > pixel {
			count++
		}
	}
	return count
}

func wantSpeed(t *testing.T, frames []simulate.Shown) {
	t.Helper()
	if speed := simulate.Speed(frames); math.Abs(speed-1) > 0.001 {
		t.Errorf("game speed %.4f", speed)
	}
}

func TestCapsHoldWhateverASwapIntervalMeans(t *testing.T) {
	screens := map[string]simulate.Screen{
		"Windows":                 {Intervals: simulate.FromCall},
		"macOS":                   {Queue: 1},
		"X11":                     {Queue: 1, Intervals: simulate.Honoured},
		"a deep queue":            {Queue: 3},
		"a wait in the next call": {BlockLater: true},
		"variable":                {Variable: true},
		"variable with a queue":   {Variable: true, Queue: 1},
	}
	cases := []struct{ rate, limit float64 }{
		{rate: 60, limit: 30},
		{rate: 120, limit: 60},
		{rate: 144, limit: 60},
		{rate: 240, limit: 60},
		{rate: 144, limit: 120},
		{rate: 144, limit: 141},
	}
	for name, screen := range screens {
		for _, c := range cases {
			t.Run(fmt.Sprint(name, c), func(t *testing.T) {
				m := simulate.New(loop.Config{FrameCap: c.limit})
				m.Screen = screen
				m.Connect(c.rate).Run(3 * time.Second)
				frames := m.Run(time.Minute)
				wantRate(t, frames, c.limit, c.limit/1000)
				wantSpeed(t, frames)
				wantEven(t, frames, pixel)
				for i := 1; i < len(frames) && screen.Variable; i++ {
					interval := frames[i].At - frames[i-1].At
					if math.Abs(interval.Seconds()*c.limit-1) > 0.001 {
						t.Fatalf("frame %d came after %v, though the display could show any rate", i, interval)
					}
				}
			})
		}
	}
}

func TestInputIsReadLateUnderACapToo(t *testing.T) {
	for _, limit := range []float64{30, 50, 60, 300} {
		m := noisy(loop.Config{FrameCap: limit}, 60)
		m.Run(3 * time.Second)
		wantAge(t, m.Run(10*time.Second), ms, 3100*us)
	}
}

func TestNoTimeIsOwedAfterTenMinutesUnderACap(t *testing.T) {
	m := noisy(loop.Config{FrameCap: 120}, 144)
	m.Queue = 1
	frames := m.Run(10 * time.Minute)
	wantRate(t, frames, 120, 0.01)
	wantSpeed(t, frames)
	m.Display.VSync = false
	m.Run(100 * ms)
	frames = m.Run(2 * time.Second)
	wantRate(t, frames, 120, 0.01)
	wantEven(t, frames, sliding)
	wantInStep(t, m)
}

func TestACapHoldsFromTheFirstFrame(t *testing.T) {
	for _, c := range []struct {
		rate, reported float64
		queue          int
	}{
		{rate: 0, reported: 0},
		{rate: 0, reported: 60},
		{rate: 60, reported: 60},
		{rate: 60, reported: 60, queue: 3},
		{rate: 240, reported: 0, queue: 1},
	} {
		m := simulate.New(loop.Config{FrameCap: 30})
		m.Rate = c.rate
		m.Queue = c.queue
		m.Display = loop.Display{VSync: true, Rate: c.reported}
		frames := m.Run(time.Second)
		for i, f := range frames {
			if passed := f.Polled - frames[0].Polled; passed < time.Duration(i)*time.Second/30-tick {
				t.Fatalf("%+v: frame %d began after %v", c, i, passed)
			}
		}
	}
}

// Whatever has happened before, no frame sleeps for long, and the rate comes back to the right one.
func TestTheLoopRecoversFromAnySequenceOfChanges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rate := rapid.SampledFrom([]float64{60, 120, 144}).Draw(t, "rate")
		m := noisy(loop.Config{}, rate)
		m.Queue = rapid.IntRange(0, 3).Draw(t, "queue")
		m.BlockLater = rapid.Bool().Draw(t, "blocks later")
		if rapid.Bool().Draw(t, "composited") {
			m.Composite(2 * ms)
		}
		var limit float64
		for range rapid.IntRange(1, 5).Draw(t, "changes") {
			limit = rapid.SampledFrom([]float64{0, 1, 5, 20, 30, 60, 120}).Draw(t, "cap")
			if err := m.Loop.SetFrameCap(limit); err != nil {
				t.Fatal(err)
			}
			most := rapid.SampledFrom([]time.Duration{ms, 9 * ms, 22 * ms, 40 * ms}).Draw(t, "work")
			m.Work = simulate.Between(most*3/4, most, 1)
			m.Display.Minimised = rapid.IntRange(0, 5).Draw(t, "minimised") == 5
			longest := 200 * ms
			if limit != 0 {
				longest += time.Duration(2 / limit * float64(time.Second))
			}
			for end := m.Time + time.Duration(rapid.IntRange(10, 8000).Draw(t, "ms"))*ms; m.Time < end; {
				before := m.Time
				m.Frame()
				if m.Time-before > longest {
					t.Fatalf("a frame took %v", m.Time-before)
				}
			}
		}

		m.Work = simulate.Steady(ms)
		m.Display.Minimised = false
		m.Run(5 * time.Second)
		want := min(cmp.Or(limit, rate), rate)
		if got := simulate.Rate(m.Run(30 * time.Second)); math.Abs(got/want-1) > 0.005 {
			t.Errorf("%.3f frames a second, want %v", got, want)
		}
	})
}

func TestVSyncAndTheCapCanBeLiftedTogetherAtAnyFrame(t *testing.T) {
	for frames := range 40 {
		m := noisy(loop.Config{Timing: timing.NewRecorder(0)}, 120)
		m.Display.Rate = 0
		m.Queue = 1
		m.Run(2 * time.Second)
		if err := m.Loop.SetFrameCap(60); err != nil {
			t.Fatal(err)
		}
		for range frames {
			m.Frame()
		}
		if err := m.Loop.SetFrameCap(0); err != nil {
			t.Fatal(err)
		}
		m.Display.VSync = false
		m.Run(50 * ms) // while the queue empties
		wantRate(t, m.Run(time.Second), 1000, 1)
	}
}

func TestACapFollowsADisplayThatBecomesFaster(t *testing.T) {
	for _, c := range []struct{ rate, limit float64 }{
		{rate: 120, limit: 120},
		{rate: 144, limit: 120},
		{rate: 240, limit: 120},
		{rate: 144, limit: 60},
		{rate: 165, limit: 30},
	} {
		for _, reported := range []float64{60, 0} {
			m := noisy(loop.Config{FrameCap: c.limit}, 60)
			m.Display.Rate = reported
			m.Run(1882 * ms)
			m.Rate = c.rate
			m.Run(21 * time.Second) // a rate that the monitor confirms is seldom checked
			frames := m.Run(10 * time.Second)
			wantRate(t, frames, c.limit, 0.2)
			wantEven(t, frames, pixel)
		}
	}
}

func TestEveryDisplayKeepsTheCapTheSpeedAndEvenMotion(t *testing.T) {
	for _, blocking := range []string{"in the swap", "in the next call", "by a compositor", "never"} {
		t.Run(blocking, rapid.MakeCheck(func(t *rapid.T) { checkDisplay(t, blocking) }))
	}
}

func checkDisplay(t *rapid.T, blocking string) {
	rate := rapid.SampledFrom([]float64{50, 59.94, 60, 60.05, 75, 100, 119.88, 143.86, 165, 240}).Draw(t, "rate")
	limit := rapid.SampledFrom([]float64{0, 20, 24, 30, 50, 60, 90, 120, 141, 300}).Draw(t, "cap")
	period := time.Duration(float64(time.Second) / rate)
	m := noisy(loop.Config{FrameCap: limit}, rate)
	m.Queue = rapid.IntRange(0, 3).Draw(t, "queue")
	intervals := []simulate.Intervals{simulate.Ignored, simulate.Honoured, simulate.FromCall}
	m.Intervals = rapid.SampledFrom(intervals).Draw(t, "intervals")
	m.Variable = rapid.Bool().Draw(t, "variable")
	least := rapid.IntRange(1, 40).Draw(t, "least load %")
	most := least + rapid.IntRange(0, 25).Draw(t, "more load %")

	want := rate
	if limit != 0 {
		want = min(rate, limit)
	}
	allowed := 1 // frames in a thousand that may judder
	switch blocking {
	case "in the next call": // uneven work hides the refreshes, so now and then a frame slips by one
		m.BlockLater = true
		allowed = 10
	case "by a compositor": // finding its deadline takes a few misses, of two frames each
		m.Composite(period / 4)
		allowed = 10
	case "never": // only the limiter sets a pace, and with no cap it keeps trying vsync again
		if limit == 0 {
			limit = rate
			if err := m.Loop.SetFrameCap(limit); err != nil {
				t.Fatal(err)
			}
		}
		m.Rate = 0
		want = limit
		period = min(period, time.Duration(float64(time.Second)/limit))
	}
	m.Work = simulate.Between(period*time.Duration(least)/100, period*time.Duration(most)/100, 1)

	m.Run(4 * time.Second)
	frames := m.Run(time.Minute)
	if got := simulate.Rate(frames); math.Abs(got/want-1) > 0.005 {
		t.Errorf("%.3f frames a second, want %v", got, want)
	}
	if speed := simulate.Speed(frames); math.Abs(speed-1) > 0.001 {
		t.Errorf("game speed %.4f", speed)
	}
	if count := juddering(frames); count*1000 > allowed*len(frames) {
		t.Errorf("%d of %d frames judder", count, len(frames))
	}
	if leftover := m.Loop.Totals().Leftover; leftover.Abs() > tick {
		t.Errorf("game time is %v from real time", leftover)
	}
}
