package main

import (
	"math"

	"github.com/takt-engine/takt/audio"
)

// newChime makes a soft tone that dies away in half a second.
func newChime() *audio.Sound {
	const rate, hertz, volume = 48000, 660, 0.15
	samples := make([]float32, rate/2)
	for i := range samples {
		seconds := float64(i) / rate
		samples[i] = float32(volume * math.Exp(-14*seconds) * math.Sin(2*math.Pi*hertz*seconds))
	}
	return audio.NewSound("chime", rate, samples)
}
