package watch_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/rigs/desktop"
)

// BenchmarkSaveToPlaying edits the 2d starter ten minutes into play. Run it with -benchtime 10x. It reports:
//
//   - save-s: from the save to the first frame with the controls, as seen from outside;
//   - build-s: the part of that in which the tool built, beside the running game;
//   - alone-s: a plain go build of such an edit, with no game running.
func BenchmarkSaveToPlaying(b *testing.B) {
	const tenMinutes = 10 * 60 * 60 // in ticks
	p := newPlayer(b, "../../examples/starters/2d")
	p.edit("main.go", enginePath+"/examples/starters/2d", "example.com/game")
	recordPlay(b, p.path("long.rec"), 2*tenMinutes)
	change := func() { // to one that no cache has seen
		p.edit("game/hero.go", "lowJump = ", fmt.Sprint("lowJump = ", rand.Float32()/1000, " + "))
	}

	p.Manage()
	p.start(".", "--", "-replay", "long.rec", "-replay-check=false", "-seek", "10m")
	p.await("playing from tick")
	p.Do("xdotool search --name Platformer windowactivate --sync key Return")

	var built float64
	for b.Loop() {
		change()
		if tick := p.number(`playing from tick (\d+) `); tick < tenMinutes {
			b.Fatalf("it plays from tick %d", tick)
		}
		seconds, _ := strconv.ParseFloat(p.await(`build ([\d.]+) s`), 64)
		built += seconds
	}
	p.press("alt+F4")
	p.ends(0)

	build := func() time.Duration {
		change()
		cmd := exec.Command("go", "build", "-o", filepath.Join(p.temporary, "game"))
		cmd.Dir = p.folder
		start := time.Now()
		desktop.Output(b, cmd)
		return time.Since(start)
	}
	build() // which may have more to compile
	var alone time.Duration
	for range b.N {
		alone += build()
	}

	runs := float64(b.N)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(b.Elapsed().Seconds()/runs, "save-s")
	b.ReportMetric(built/runs, "build-s")
	b.ReportMetric(alone.Seconds()/runs, "alone-s")
}

// recordPlay walks, jumps and moves the mouse at random, and restarts the level each minute.
func recordPlay(t testing.TB, path string, ticks int) {
	view := [3]float32{960, 600, 1}
	tape, err := recording.Create(path, recording.Header{Seed: 1, View: view})
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	keys := []input.Button{input.KeyRight, input.KeyD, input.KeyLeft, input.KeySpace}
	var held input.State
	for tick := range ticks {
		events := []input.Event{{Kind: input.Moved, XY: [2]float32{random.Float32() * view[0], view[1] / 2}}}
		switch key := keys[random.IntN(len(keys))]; {
		case tick%3600 == 0:
			events = append(events, input.Press(input.KeyR), input.Release(input.KeyR))
		case random.IntN(8) > 0:
		case held.Down(key):
			events = append(events, input.Release(key))
		default:
			events = append(events, input.Press(key))
		}
		held.Clear()
		held.Apply(events...)
		tape.Write(&recording.Tick{Dt: time.Second / 60, View: view, Events: events})
	}
	if err := tape.Close(); err != nil {
		t.Fatal(err)
	}
}
