package game

import (
	"math"

	"github.com/takt-engine/takt/audio"
)

const sampleRate = 24000

// scale has the pitches of a pentatonic scale, whose notes all sound well together.
var scale = []float32{1, 9.0 / 8, 5.0 / 4, 3.0 / 2, 5.0 / 3, 2}

// addSounds has each orb hum a note of its own, so that it can be found by ear. A hum ends with its orb.
func (w *World) addSounds(mixer *audio.Mixer) {
	const loudWithin, heardWithin = 2, 14

	// Both tones fit the length a whole number of times, so the loop has no seam. They beat twice a second.
	hum := makeSound("hum", 0.5, func(time float64) float64 {
		return 0.06*sine(220, time) + 0.03*sine(222, time)
	})
	for i, orb := range w.Orbs {
		voice := mixer.Effects.Play(hum).SetLoop(true).SetPitch(scale[i%len(scale)])
		voice.FollowNode(orb).SetRange(loudWithin, heardWithin)
	}

	w.chime = makeSound("chime", 1.2, func(time float64) float64 {
		return 0.25*sine(440, time)*math.Exp(-6*time) + 0.1*sine(1320, time)*math.Exp(-12*time)
	})
}

// makeSound samples a wave, which is given the seconds from its start.
func makeSound(name string, seconds float64, wave func(time float64) float64) *audio.Sound {
	samples := make([]float32, int(seconds*sampleRate))
	for i := range samples {
		samples[i] = float32(wave(float64(i) / sampleRate))
	}
	return audio.NewSound(name, sampleRate, samples)
}

func sine(hertz, time float64) float64 { return math.Sin(2 * math.Pi * hertz * time) }
