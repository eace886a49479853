//go:build linux

package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/takt-engine/takt/audio"
	"github.com/takt-engine/takt/engine"
)

const clickEvery = 7 // ticks

type clicks struct {
	listener *listener
	click    *audio.Sound
	played   []time.Time
	tick     time.Duration
}

func (c *clicks) start(t *engine.Tick) (err error) {
	c.click = audio.NewSound("click", rate, slices.Repeat([]float32{0.5}, rate/1000))
	c.tick = t.Loop.TickLength()
	c.listener, err = listen()
	audio.Of(t)
	return err
}

func (c *clicks) update(t *engine.Tick) error {
	if t.Count%clickEvery == 0 && t.Time >= settling.Seconds() {
		audio.Of(t).Effects.Play(c.click)
		c.played = append(c.played, time.Now())
	}
	return nil
}

func (c *clicks) report() error {
	c.listener.stop()
	var onsets []int
	samples := c.listener.samples
	for i := 1; i < len(samples); i++ {
		if samples[i] >= 0.25 && samples[i-1] < 0.25 {
			onsets = append(onsets, i)
		}
	}
	if len(onsets) < 2 || len(onsets) != len(c.played) {
		return fmt.Errorf("%d clicks were played, and %d heard", len(c.played), len(onsets))
	}

	var misses, delays []time.Duration
	uneven := 0
	for i := 1; i < len(onsets); i++ {
		interval := time.Duration(onsets[i]-onsets[i-1]) * time.Second / rate
		miss := (interval - clickEvery*c.tick).Abs()
		misses = append(misses, miss)
		if miss > time.Millisecond {
			uneven++
		}
		delays = append(delays, c.listener.arrived[onsets[i]/piece].Sub(c.played[i]))
	}
	fmt.Printf("%d intervals, %d off by over 1 ms\n", len(misses), uneven)
	printSpread("off by", misses, time.Microsecond)
	printSpread("from Play to the listener", delays, 100*time.Microsecond)
	return nil
}

func printSpread(what string, times []time.Duration, unit time.Duration) {
	slices.Sort(times)
	at := func(share float64) time.Duration { return times[int(share*float64(len(times)-1))].Round(unit) }
	fmt.Printf("%s: least %v, median %v, p99 %v, most %v\n", what, at(0), at(0.5), at(0.99), at(1))
}
