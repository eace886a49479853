package main

import (
	"bytes"
	"strings"
	"testing"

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

func TestAReplayIsHeardThroughALSA(t *testing.T) {
	s := newShell(t)
	card := desktop.NewCard(t)
	s.copyIn(card.Config, "alsa.conf")
	s.copyIn("examples/starters/2d/game/testdata/finish.rec", "finish.rec")
	s.Start(s.command(soundingGame + " -replay finish.rec -replay-check=false"))
	desktop.Await(t, "the coins were heard", func() bool { return card.Heard.Load() > 10 })
}
