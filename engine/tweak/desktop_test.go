package tweak_test

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/rigs/desktop"
)

const (
	changedAmber = 0xffc857
	lockedFill   = 0x39404e
)

// A fountain is the example, on a display of its own.
type fountain struct {
	*desktop.Desktop
	t       *testing.T
	program *exec.Cmd
	output  bytes.Buffer
}

func openFountain(t *testing.T, program string, args ...string) *fountain {
	t.Helper()
	f := &fountain{Desktop: desktop.New(t), t: t}
	f.program = f.Command(program, append(args, "-size", "640x400", "-fps", "30")...)
	f.program.Stdout = &f.output
	f.program.Stderr = &f.output
	f.Start(f.program)
	const floor = 0x55607c
	f.await("it drew", func(p *image.NRGBA) bool { return !desktop.Find(p, floor).Empty() })
	return f
}

func (f *fountain) await(what string, holds func(*image.NRGBA) bool) {
	f.t.Helper()
	desktop.Await(f.t, what, func() bool { return holds(f.Screen(image.Rect(0, 0, 640, 400))) })
}

// awaitMarks waits until the panel marks exactly the rows from first to last as changed.
func (f *fountain) awaitMarks(first, last int) {
	f.t.Helper()
	f.await(fmt.Sprintf("rows %d to %d were marked", first, last), func(p *image.NRGBA) bool {
		marks := desktop.Find(p, changedAmber)
		return !marks.Empty() && (marks.Min.Y-44)/26 == first && (marks.Max.Y-44)/26 == last
	})
}

func (f *fountain) interrupt() string {
	f.t.Helper()
	if err := f.program.Process.Signal(os.Interrupt); err != nil {
		f.t.Fatal(err)
	}
	_ = f.program.Wait() // its output tells more
	return f.output.String()
}

func TestRealClicksChangePrintAndReplay(t *testing.T) {
	desktop.Need(t, "Xvfb", "xdotool")
	folder := t.TempDir()
	program := filepath.Join(folder, "fountain")
	recording := filepath.Join(folder, "play.rec")
	desktop.Output(t, exec.Command("go", "build", "-o", program, "../../examples/tweaks"))

	played := openFountain(t, program, "-record", recording)
	played.Do("xdotool mousemove 350 81 key F4 mousedown 1 mousemove 400 90 mousemove 462 300 mouseup 1")
	played.awaitMarks(1, 1)
	played.Do("xdotool mousemove 400 159 click 1 mousemove 592 26 click 1 mousemove 613 81 click 1")
	played.awaitMarks(4, 4)
	output := played.interrupt()
	if !strings.Contains(output, "\nf.spread = 0.5\n// \"bounces\" at main.go:") {
		t.Errorf("it printed:\n%s", output)
	}

	desktop.Output(t, played.Command(program, "-replay", recording))

	// In a replay the panel can be looked at, and changed once the player has taken over.
	long := record(t, engine.Game{}, func(h hand) { h.Run(20_000) })
	watched := openFountain(t, program, "-replay", long, "-replay-check=false")
	watched.Do("xdotool mousemove 400 55 key F4")
	watched.await("the panel showed", func(p *image.NRGBA) bool { return !desktop.Find(p, lockedFill).Empty() })
	watched.Do("xdotool click 1 key Return")
	watched.await("it was unlocked", func(p *image.NRGBA) bool { return !desktop.Find(p, sliderFill).Empty() })
	watched.Do("xdotool mousemove 400 107 click 1")
	watched.awaitMarks(2, 2)
}
