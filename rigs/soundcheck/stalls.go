//go:build linux

package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing/fstest"
	"time"

	"github.com/takt-engine/takt/audio"
	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/rigs/wav"
)

const tone = 441 // Hz

type stalls struct {
	listener *listener
	count    int
}

func (s *stalls) start(t *engine.Tick) error {
	const fileRate = 44_100
	samples := make([]float32, 3*fileRate)
	for i := range samples {
		samples[i] = float32(0.5 * math.Sin(2*math.Pi*tone*float64(i)/fileRate))
	}
	sound, err := audio.Stream(fstest.MapFS{"tone.wav": {Data: wav.Float(fileRate, samples)}}, "tone.wav")
	if err != nil {
		return err
	}
	audio.Of(t).Music.Play(sound).SetLoop(true)
	s.listener, err = listen()
	return err
}

func (s *stalls) update(t *engine.Tick) error {
	if t.Count%120 == 119 {
		time.Sleep(200 * time.Millisecond)
		s.count++
	}
	return nil
}

// report finds where a sample is not what the two before it foretell, as it is in a steady tone.
func (s *stalls) report() error {
	s.listener.stop()
	samples := s.listener.samples
	first := slices.IndexFunc(samples, func(sample float32) bool { return sample > 0.4 })
	last := len(samples) - 1
	for last > 0 && samples[last] < 0.4 {
		last--
	}
	if first < 0 {
		return errors.New("nothing was heard")
	}
	breaks := 0
	factor := float32(2 * math.Cos(2*math.Pi*tone/rate))
	for i := first + 2; i < last-rate/100; i++ {
		if miss := samples[i] - factor*samples[i-1] + samples[i-2]; max(miss, -miss) > 0.005 {
			fmt.Printf("a break at %.3f s\n", float64(i-first)/rate)
			breaks++
			i += rate / 10
		}
	}
	fmt.Printf("%d stalls and %d breaks in %.1f s of tone\n", s.count, breaks, float64(last-first)/rate)
	return nil
}
