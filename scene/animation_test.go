package scene_test

import (
	"slices"
	"testing"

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
