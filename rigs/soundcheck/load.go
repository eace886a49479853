//go:build linux

package main

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"syscall"
	"time"

	"github.com/takt-engine/takt/audio"
	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/internal/files"
)

// A meter tells the share of a core that the whole process takes. Run it with -mute too, for what is not sound.
type meter struct {
	began time.Time
	used  time.Duration
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for wrong arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func (m *meter) update(t *engine.Tick) {
	if m.began.IsZero() && t.Time >= settling.Seconds() {
		m.began = time.Now()
		m.used = processorTime()
	}
}

func (m *meter) report() error {
	if m.began.IsZero() {
		return fmt.Errorf("it takes a run of over %v", settling)
	}
	fmt.Printf("%.2f %% of a core\n", 100*float64(processorTime()-m.used)/float64(time.Since(m.began)))
	return nil
}

type crowd struct {
	meter
	voices []audio.Voice
}

func (c *crowd) start(t *engine.Tick) error {
	const fileRate = 44_100
	effects := audio.Of(t).Effects.SetLimit(*voices)
	for range *voices {
		var sides [2][fileRate]float32
		for i := range fileRate {
			sides[0][i] = t.Rand.Float32() - 0.5
			sides[1][i] = t.Rand.Float32() - 0.5
		}
		noise := audio.NewSound("noise", fileRate, sides[0][:], sides[1][:])
		c.voices = append(c.voices, effects.Play(noise).SetLoop(true).SetPitch(0.5+t.Rand.Float32()))
	}
	return nil
}

func (c *crowd) update(t *engine.Tick) error {
	c.meter.update(t)
	for i, voice := range c.voices {
		voice.SetPan(float32(math.Sin(t.Time + float64(i))))
	}
	return nil
}

type music struct {
	meter
	voice   audio.Voice
	minutes float64
}

func (m *music) start(t *engine.Tick) error {
	sound, err := audio.Stream(files.Split(*file))
	if err == nil {
		m.voice = audio.Of(t).Music.Play(sound).SetLoop(true)
	}
	return err
}

func (m *music) update(t *engine.Tick) error {
	m.meter.update(t)
	if t.Time < 60*(m.minutes+1) {
		return nil
	}
	m.minutes++
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return err
	}
	var pages, resident int
	if _, err := fmt.Sscan(string(statm), &pages, &resident); err != nil {
		return err
	}
	const mebibyte = 1 << 20
	fmt.Printf("minute %v: at %.0f s, heap %.1f MiB, resident %.1f MiB, %d goroutines\n", m.minutes, m.voice.Time(),
		float64(heap.HeapAlloc)/mebibyte, float64(resident*os.Getpagesize())/mebibyte, runtime.NumGoroutine())
	return nil
}
