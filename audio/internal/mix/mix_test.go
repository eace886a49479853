package mix_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/takt-engine/takt/audio/internal/mix"
)

func steady(step float64) mix.Settings {
	return mix.Settings{Step: step, Left: 1, Right: 1, Volume: mix.Ramp{Target: 1}}
}

func TestAVoiceStartsAtItsVeryFrame(t *testing.T) {
	const held = mix.Block // by the limiter
	click := &mix.Source{Left: []float32{0.5}, Frames: 1}
	starts := map[int]bool{}
	m := mix.New()
	defer m.Close()
	for i, at := range []int{0, 1, 127, 128, 143, 144, 145, 1000} {
		starts[at+held] = true
		m.Send([]mix.Command{{At: int64(at), Voice: uint64(i + 1), Source: click, Settings: steady(1)}})
	}
	for block := range 10 {
		for i, sample := range m.Next()[1] {
			if frame := block*mix.Block + i; (sample == 0.5) != starts[frame] || sample != 0.5 && sample != 0 {
				t.Errorf("frame %d is %v", frame, sample)
			}
		}
	}
}

// BenchmarkVoices reports the share of a core that mixing takes.
func BenchmarkVoices(b *testing.B) {
	noise := make([]float32, mix.Rate)
	for i := range noise {
		noise[i] = rand.Float32() - 0.5
	}
	sources := map[string]*mix.Source{
		"mono":   {Left: noise, Frames: mix.Rate},
		"stereo": {Left: noise, Right: noise, Frames: mix.Rate},
	}
	for _, voices := range []int{0, 64, 640} {
		for _, channels := range []string{"mono", "stereo"} {
			for _, step := range []float64{1, 0.92, 1.5, 2} {
				b.Run(fmt.Sprintf("%d/%s/step=%v", voices, channels, step), func(b *testing.B) {
					mixVoices(b, voices, sources[channels], step)
				})
			}
		}
	}
}

func mixVoices(b *testing.B, voices int, source *mix.Source, step float64) {
	m := mix.New()
	defer m.Close()
	m.SetPace(1.0001)
	settings := steady(step)
	settings.Loop = true
	settings.Volume.Frames = 1 << 40 // a gain that changes costs more
	for i := range voices {
		m.Send([]mix.Command{{Voice: uint64(i + 1), Source: source, Position: float64(71 * i), Settings: settings}})
	}
	for b.Loop() {
		m.Next()
	}
	b.ReportMetric(100*b.Elapsed().Seconds()/(float64(b.N)*mix.Block/mix.Rate), "%core")
}
