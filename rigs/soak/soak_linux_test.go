package soak

import (
	"context"
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/examples/demo"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/mainthread"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/window"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// A soak is the other goroutine, which plays the part of a restless user.
type soak struct {
	*desktop.Desktop
	t       *testing.T
	folder  string
	random  *rand.Rand
	started chan *engine.Tick
	loop    *loop.Loop
	window  engine.Window
	ended   <-chan struct{}
}

// between runs f between two frames.
func (s *soak) between(f func()) {
	done := make(chan struct{})
	s.loop.Post(func() {
		f()
		close(done)
	})
	select {
	case <-done:
	case <-s.ended:
		s.t.Fatal("the run ended")
	}
}

// save writes the workshop's shader and image anew.
func (s *soak) save(broken bool) {
	const shader = "#include \"takt/pass.glsl\"\nvoid main() { fragColor = texture(uFrame, vUV) * 0.9%d; }"
	text := fmt.Sprintf(shader, s.random.IntN(20))
	if broken {
		text += "oops"
	}
	if err := os.WriteFile(filepath.Join(s.folder, "pass.frag"), []byte(text), 0o666); err != nil {
		s.t.Fatal(err)
	}

	picture := image.NewGray(image.Rect(0, 0, 1+s.random.IntN(200), 1+s.random.IntN(200)))
	if err := files.WritePNG(filepath.Join(s.folder, "picture.png"), picture); err != nil {
		s.t.Fatal(err)
	}
}

// round does each kind of abuse, and ends in a fresh workshop in a window of the first size.
func (s *soak) round() {
	s.between(func() { s.save(true) })
	time.Sleep(100 * time.Millisecond)
	s.between(func() { s.save(false) })

	for _, digit := range s.random.Perm(4) {
		s.Do("xdotool key " + strconv.Itoa(2+digit)) // another scene
		for range 4 {
			s.fidget()
			s.Do("xdotool search --name ^Takt$ windowactivate") // a click may have landed beside a small window
			s.between(func() {})
		}
		s.between(func() { s.loop.SetPaused(false) })
	}

	desktop.Await(s.t, "the workshop came back", func() bool {
		s.between(func() {
			s.loop.SetPaused(false)
			s.window.SetFullscreen(false)
			_ = s.window.SetSize(320, 200)
		})
		s.Do("xdotool key --delay 100 1")
		return len(s.started) > 0
	})
	<-s.started
}

// fidget does one thing at random.
func (s *soak) fidget() {
	switch s.random.IntN(12) {
	case 0:
		s.Do("xdotool key F11")
	case 1, 2:
		s.between(func() { _ = s.window.SetSize(1+s.random.IntN(700), 1+s.random.IntN(500)) })
	case 3:
		desktop.Output(s.t, s.Command("sh", "-c", `kill -STOP $PPID; sleep 0.2; kill -CONT $PPID`))
	case 4, 5:
		const scroll = "xdotool search --name ^Takt$ mousemove --window %1 0 0 click 5"
		drag := fmt.Sprintf(" mousedown 1 mousemove_relative %d 9 mouseup 1", s.random.IntN(300))
		s.Do(scroll + drag)
	default:
		keys := strings.Fields("Left Right Up Down space w e r t b p period F3")
		s.Do("xdotool key --delay 80 " + keys[s.random.IntN(len(keys))])
	}
}

// measure returns what the program holds once it has come to rest.
func (s *soak) measure() Usage {
	s.between(func() { s.loop.SetPaused(true) })
	stacks := make([]byte, 1<<16)
	desktop.Await(s.t, "the environments were filtered", func() bool { // which takes 12 MiB for a while
		return !strings.Contains(string(stacks[:runtime.Stack(stacks, true)]), "(*assets).environment")
	})
	objects := 0
	for range 8 { // what one collection frees can make more unreachable
		debug.FreeOSMemory()
		time.Sleep(20 * time.Millisecond)
		s.between(func() { objects = gl.Live() })
	}

	usage, err := Measure()
	if err != nil {
		s.t.Fatal(err)
	}
	usage["GL objects"] = objects
	s.between(func() { s.loop.SetPaused(false) })
	return usage
}

// play runs the demo, with the workshop as its first scene, until the context ends.
func (s *soak) play(ctx context.Context) {
	flags := flag.NewFlagSet("", flag.PanicOnError)
	tour := demo.NewTour(flags, demo.Scene{
		Name: "workshop",
		New:  func(int) engine.Game { return workshop(s.folder, s.started) },
	})
	_ = flags.Set("count", "500")

	config := engine.Config{Dev: true, Window: window.Config{Width: 320, Height: 200}}
	report, err := engine.Run(ctx, engine.Game{Start: tour.Start, Config: config})
	if err != nil {
		s.t.Error(err)
		return
	}
	s.t.Logf("%d frames", report.Summary.Frames)
}

func TestNothingGrows(t *testing.T) {
	ended := make(chan struct{})
	s := &soak{
		Desktop: desktop.New(t),
		t:       t,
		folder:  t.TempDir(),
		random:  rand.New(rand.NewPCG(1, 2)),
		started: make(chan *engine.Tick, 1),
		ended:   ended,
	}
	t.Setenv("DISPLAY", s.Display)
	card := desktop.NewCard(t)
	t.Setenv("ALSA_CONFIG_PATH", card.Config)
	s.Manage()
	s.save(false)

	ctx, stop := context.WithCancel(t.Context())
	defer func() {
		stop()
		<-ended
	}()
	go mainthread.Do(func() {
		defer close(ended)
		s.play(ctx)
	})
	desktop.Await(t, "it started", func() bool { return len(s.started) > 0 || t.Failed() })
	if t.Failed() {
		return
	}
	first := <-s.started
	s.loop = first.Loop
	s.window = first.Window

	Run(t, func() Usage {
		s.round()
		return s.measure()
	})
	if card.Heard.Load() == 0 {
		t.Error("nothing was heard")
	}
}
