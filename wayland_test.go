//go:build linux && wayland

package main

import (
	"os/exec"
	"syscall"
	"testing"

	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/rigs/desktop"
)

func newWaylandShell(t *testing.T, start func(testing.TB) *desktop.Wayland) *shell {
	program := takt(t, "-tags", "wayland")
	return &shell{Desktop: start(t).Desktop, t: t, program: program, folder: t.TempDir()}
}

// awaitTicks waits for a.rec to grow.
func (s *shell) awaitTicks(more int) {
	s.t.Helper()
	ticks := func() int {
		if tape, err := recording.Open(s.path("a.rec")); err == nil {
			return tape.Ticks
		}
		return 0
	}
	before := ticks()
	desktop.Await(s.t, "it ticked", func() bool { return ticks() >= before+more })
}

func (s *shell) awaitExit(running *exec.Cmd) {
	s.t.Helper()
	exited := make(chan error, 1)
	go func() { exited <- running.Wait() }()
	desktop.Await(s.t, "it exited", func() bool { return len(exited) > 0 })
	if err := <-exited; err != nil {
		s.t.Fatal(err)
	}
}

func TestWaylandTimingIsReported(t *testing.T) {
	s := newWaylandShell(t, desktop.NewMutter)
	for _, flags := range []string{"", "-fps 30", "-late-input=false", "-vsync=false -fps 500"} {
		var summary timing.Summary
		desktop.Await(t, "a run had its frames reported", func() bool { // on a busy machine, one can end first
			s.run("-scene marker -size 320x64 -frames 90 -timing a.json " + flags)
			summary = s.timing().Summary
			return summary.Source == timing.Reported && summary.Figures["input-to-screen"].Count > 0
		})
		if summary.Figures["input-to-screen"].Count+summary.Discarded > summary.Frames {
			t.Errorf("%q: more frames were shown or discarded than drawn: %+v", flags, summary)
		}
	}
}

func TestWaylandHiddenGameTicksOnAndCanBeEnded(t *testing.T) {
	for name, end := range map[string]func(*shell, *exec.Cmd){
		"SIGTERM": func(_ *shell, running *exec.Cmd) { _ = running.Process.Signal(syscall.SIGTERM) },
		"closing": func(s *shell, _ *exec.Cmd) { s.Do("swaymsg [title=Takt] kill") },
	} {
		t.Run(name, func(t *testing.T) {
			s := newWaylandShell(t, desktop.NewSway)
			running := s.Start(s.command("-scene empty -size 64x64 -timing a.json -record a.rec"))
			s.awaitTicks(1)
			s.Do("swaymsg workspace elsewhere")
			s.awaitTicks(150)
			end(s, running)
			s.awaitExit(running)
			if frames := s.timing().Frames; !frames[len(frames)-1].Minimised {
				t.Error("it drew while it was hidden")
			}
		})
	}
}

func TestWaylandFilesAreCompletedWhenTheCompositorEnds(t *testing.T) {
	s := newWaylandShell(t, desktop.NewSway)
	running := s.Start(s.command("-scene empty -size 64x64 -duration 1h -timing a.json -record a.rec"))
	s.awaitTicks(1)
	s.Stop()
	s.awaitExit(running)
	tape, err := recording.Open(s.path("a.rec"))
	if err != nil || tape.CutOff || s.timing().Ending.How == timing.Finished {
		t.Errorf("%v, or the recording is cut off, or the run %s", err, s.timing().Ending)
	}
}

func TestWaylandDurationEndsAGameThatIsNeverSeen(t *testing.T) {
	s := newWaylandShell(t, desktop.NewSway)
	s.Do("swaymsg assign [title=Takt] workspace elsewhere")
	s.awaitExit(s.Start(s.command("-scene empty -size 64x64 -duration 2s -timing a.json")))
	if summary := s.timing().Summary; summary.Minimised == 0 || summary.Ticks == 0 {
		t.Errorf("%+v", summary)
	}
}
