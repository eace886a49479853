package window_test

import (
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/window"
)

// runFrames makes each call of a running game, in the ways that reach GLFW.
func runFrames(w *window.Window, frames int) {
	for frame := range frames {
		on := frame%2 == 0
		w.Poll()
		for key := input.KeySpace; key <= input.KeyWorld2; key++ { // GLFW has an error for the gaps among them
			w.Label(key)
		}
		w.SetVSync(on)
		w.Swap(1)
		w.SetFullscreen(on)
	}
}

// watchLogWriter checks the standard log's writer from another goroutine, until stop is called.
func watchLogWriter(want io.Writer) (stop func() (replaced bool)) {
	var stopped, replaced atomic.Bool
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for !stopped.Load() {
			if log.Writer() != want {
				replaced.Store(true)
			}
		}
	})
	return func() bool {
		stopped.Store(true)
		watcher.Wait()
		return replaced.Load()
	}
}

func TestAFrameLeavesTheStandardLogAlone(t *testing.T) {
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)

	stderr, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	if err != nil {
		t.Fatal(err)
	}
	defer stderr.Close()

	enginetest.OnMain(t, func() error {
		original := os.Stderr
		os.Stderr = stderr
		defer func() { os.Stderr = original }()

		w, err := window.Open(window.Config{Width: 64, Height: 64})
		if err != nil {
			return err
		}
		defer w.Close()

		stop := watchLogWriter(&logged)
		runFrames(w, 20)
		if replaced := stop(); replaced {
			t.Error("a frame replaced the log's writer")
		}
		return nil
	})

	if logged.Len() > 0 {
		t.Errorf("the log has %q", logged.String())
	}
	if printed, _ := os.ReadFile(stderr.Name()); len(printed) > 0 {
		t.Errorf("the standard error has %q", printed)
	}
}
