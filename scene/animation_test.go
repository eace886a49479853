package scene_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/takt-engine/takt/scene"
)

func TestASpriteShowsItsFramesAtTheAnimationsRate(t *testing.T) {
	frames := numbered().Sheet(5, 5) // 16 of them
	tests := []struct {
		name string
		rate float32
		want int // the frame after 1.25 seconds
	}{
		{name: "ten a second unless it says", want: 12},
		{name: "slowly", rate: 2, want: 2},
		{name: "fast enough to loop", rate: 30, want: 37 - 2*16},
		{name: "faster than the ticks", rate: 70, want: 87 - 5*16},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			s := scene.New()
			sprite := s.World.Add(frames[0])
			sprite.Play(&scene.Animation{Frames: frames, Rate: test.rate})
			for range 10 {
				tick(s, 0.125, func() {})
			}

			got := slices.Index(frames, sprite.Image())
			if got != test.want {
				t.Errorf("it shows frame %d, want %d", got, test.want)
			}
		})
	}
}

func timed(milliseconds ...time.Duration) *scene.Animation {
	a := &scene.Animation{Frames: numbered().Sheet(5, 5)[:len(milliseconds)]}
	for _, each := range milliseconds {
		a.Durations = append(a.Durations, each*time.Millisecond)
	}
	return a
}

func TestFramesLastTheirDurationsWithNoDrift(t *testing.T) {
	a := timed(100, 1, 2, 47, 250)
	ends := []int{100, 101, 103, 150, 400}
	for _, rate := range []int{1, 50, 60, 144, 165} {
		s := scene.New()
		sprite := s.World.Add(a.Frames[0]).Play(a)
		dt := (time.Second + time.Duration(rate/2)) / time.Duration(rate) // whole nanoseconds, as the loop's
		for count := 1; count <= 20*60*rate; count++ {
			tick(s, float32(dt.Seconds()), func() {})
			now := count * 1000 / rate % 400
			want := slices.IndexFunc(ends, func(end int) bool { return now < end })
			if got := slices.Index(a.Frames, sprite.Image()); got != want {
				t.Fatalf("after %d ticks at %d Hz it shows frame %d, want %d", count, rate, got, want)
			}
		}
	}
}

func TestATimedAnimationFinishesOnceItsLastFrameHasLasted(t *testing.T) {
	a := timed(100, 200)
	a.Once = true
	s := scene.New()
	sprite := s.World.Add(a.Frames[0])
	for range 2 {
		sprite.Play(a).Rewind()
		ticks := 0
		for ; !sprite.Finished() && ticks < 100; ticks++ {
			tick(s, 0.02, func() {})
		}
		if ticks != 15 || sprite.Image() != a.Frames[1] {
			t.Errorf("it finished after %d ticks, on frame %d", ticks, slices.Index(a.Frames, sprite.Image()))
		}
	}
}

func TestAnAnimationThatCannotBePlayedPanicsWithTheRule(t *testing.T) {
	tooFew := timed(10, 10)
	tooFew.Durations = tooFew.Durations[:1]
	rules := map[*scene.Animation]string{
		nil:           "at least one frame",
		{}:            "at least one frame",
		tooFew:        "for each of its frames",
		timed(10, 0):  "above zero",
		timed(-5, 10): "above zero",
	}
	for a, rule := range rules {
		message := panicOf(func() { scene.New().World.Add(dot()).Play(a) })
		if !strings.Contains(message, rule) {
			t.Errorf("%+v gives %q", a, message)
		}
	}
}

func TestAChecksumCoversTheDurations(t *testing.T) {
	checksum := func(a *scene.Animation) uint32 {
		s := scene.New()
		s.World.Add(a.Frames[0]).Play(a)
		return s.Checksum()
	}
	if checksum(timed(10, 20)) == checksum(timed(20, 10)) {
		t.Error("other durations give the same checksum")
	}
}
