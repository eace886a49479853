package engine

import (
	"strings"
	"testing"

	"github.com/takt-engine/takt/scene"
)

func TestTheBannerOfAFailedBuildSaysHowTheGameStands(t *testing.T) {
	over := scene.New()
	var b watchBanner
	b.message = "./main.go:3:1: undefined: x"
	b.show(over)
	if hint := b.hint.Text(); !strings.Contains(hint, "build failed") || !strings.Contains(hint, "plays on") {
		t.Errorf("over a running game it says %q", hint)
	}

	b.fault = "panic: no ink\ncalled from main"
	b.advice = "Enter starts again."
	b.show(over)
	if hint := b.hint.Text(); !strings.HasSuffix(hint, "still halted: panic: no ink\nEnter starts again.") {
		t.Errorf("over a halted game it says %q", hint)
	}
}

func TestTheBarSaysWhatSpaceWouldDo(t *testing.T) {
	var b replayBar
	b.build(scene.New(), replayBarWidth, false)
	for paused, want := range map[bool]string{true: " play", false: " pause"} {
		b.write(replayStatus{speed: 1, paused: paused})
		if got := b.spaceUse.Text(); got != want {
			t.Errorf("paused is %t, and it says %q", paused, got)
		}
	}
}
