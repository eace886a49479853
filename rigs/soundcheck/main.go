//go:build linux

// Soundcheck plays sound through the default card, which must be PulseAudio's, and says what came out. It listens with
// parec, so nothing else may be playing. It takes the shared flags, such as -fps and -duration, and one -check:
//
//   - clicks plays one on every seventh tick, and says how evenly and how late they are heard.
//   - stalls streams a tone, stalls for 200 ms every 2 s, and counts any breaks in it.
//   - voices plays 64 stereo loops that move, each at a pitch of its own, and gives the share of a core.
//   - music loops the stream of -file, and gives the memory in each minute.
package main

import (
	"context"
	"errors"
	"flag"
	"time"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/window"
)

const (
	rate     = 48_000
	settling = 2 * time.Second // at the start, which is not judged
)

var (
	checkName = flag.String("check", "clicks", "what to check: clicks, stalls, voices or music")
	file      = flag.String("file", "", "the music to stream")
	voices    = flag.Int("voices", 64, "how many voices to play")
)

// A check is a game, and what it has to say afterwards.
type check interface {
	start(t *engine.Tick) error
	update(t *engine.Tick) error
	report() error
}

func main() { engine.Exit(run()) }

func run() error {
	config := engine.Config{Window: window.Config{Title: "Sound check", Width: 64, Height: 64}, Duration: time.Minute}
	config.AddFlags(flag.CommandLine)
	flag.Parse()
	c := map[string]check{"clicks": &clicks{}, "stalls": &stalls{}, "voices": &crowd{}, "music": &music{}}[*checkName]
	if c == nil {
		return errors.New("choose a check: clicks, stalls, voices or music")
	}
	game := engine.Game{Start: c.start, Update: c.update, Config: config}
	if _, err := engine.Run(context.Background(), game); err != nil {
		return err
	}
	return c.report()
}
