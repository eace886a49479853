package engine_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/takt-engine/takt/engine"
)

func ponder() {
	for start := time.Now(); time.Since(start) < 10*time.Millisecond; {
		continue
	}
}

func muse() { ponder() }

func TestAProfileIsLabelledByPhaseAndSpan(t *testing.T) {
	config := quick(40)
	config.Profile = filepath.Join(t.TempDir(), "cpu profile")
	game := engine.Game{Config: config}
	game.Update = func(t *engine.Tick) error {
		defer t.Loop.Span("outer").End()
		inner := t.Loop.Span("inner")
		ponder()
		inner.End()
		muse()
		return nil
	}
	mustRun(t, game)
	mustRun(t, game) // which replaces the first

	tags, err := exec.Command("go", "tool", "pprof", "-tags", "-focus", "muse", config.Profile).CombinedOutput()
	text := string(tags)
	if err != nil || !strings.Contains(text, "update") || !strings.Contains(text, "outer") {
		t.Errorf("%v: the labels are\n%s", err, text)
	}
	if strings.Contains(text, "inner") || strings.Contains(text, "render") {
		t.Errorf("labels outlast what they stand for:\n%s", text)
	}
}

func TestAProfileReplacesNoOtherFile(t *testing.T) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write([]byte("Highscores of 2026"))
	if err := packer.Close(); err != nil {
		t.Fatal(err)
	}

	for _, content := range []string{"notes", packed.String()} {
		config := quick(1)
		config.Profile = filepath.Join(t.TempDir(), "mine.gz")
		write(t, config.Profile, content)
		_, err := run(t, engine.Game{Config: config})
		after, _ := os.ReadFile(config.Profile)
		if !errorSays(err, "it is not a CPU profile") || string(after) != content {
			t.Errorf("%v, and the file holds %q", err, after)
		}
	}
}
