package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/takt-engine/takt/rigs/desktop"
)

const soundingGame = "ALSA_CONFIG_PATH=alsa.conf -scene platformer -size 320x200"

func TestWithNoSoundCardTheGameRunsOnWithOneLine(t *testing.T) {
	s := newShell(t)
	for _, config := range []string{"", "pcm.default { type hw; card 30 }", "pcm.default { type unheard_of }"} {
		s.save("alsa.conf", config)
		for flags, lines := range map[string]int{" -frames 5": 1, " -frames 5 -mute": 0} {
			var complaint bytes.Buffer
			command := s.command(soundingGame + flags)
			command.Stderr = &complaint
			err := command.Run()
			text := complaint.String()
			if err != nil || strings.Count(text, "\n") != lines || strings.Count(text, "no sound") != lines {
				t.Errorf("with %q and%s: %v, and it printed %q", config, flags, err, text)
			}
		}
	}
}

// pipeCard has ALSA play into a pipe, which is read about as fast as a card would. It counts the hundredths of
// a second that are not silent.
func pipeCard(s *shell) *atomic.Int32 {
	pipe := s.path("card")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		s.t.Fatal(err)
	}
	s.save("alsa.conf", fmt.Sprintf("pcm.default { type file; slave.pcm { type null }; file %q }", pipe))
	card, err := os.OpenFile(pipe, os.O_RDWR, 0) // which waits for no writer
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { card.Close() })

	var heard atomic.Int32
	go func() {
		const size = 480 * 2 * 4
		samples, silence := make([]byte, size), make([]byte, size)
		for range time.Tick(10 * time.Millisecond) {
			if _, err := io.ReadFull(card, samples); err != nil {
				return
			}
			if !bytes.Equal(samples, silence) {
				heard.Add(1)
			}
		}
	}()
	return &heard
}

func TestAReplayIsHeardThroughALSA(t *testing.T) {
	s := newShell(t)
	heard := pipeCard(s)
	s.copyIn("examples/starters/2d/game/testdata/finish.rec", "finish.rec")
	s.Start(s.command(soundingGame + " -replay finish.rec -replay-check=false"))
	desktop.Await(t, "the coins were heard", func() bool { return heard.Load() > 10 })
}
