package game

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/takt-engine/takt/engine"
)

// loadBest reads the best score. It is shown, so a recording must hold it too: a replay then shows
// the one that its player saw.
func (w *World) loadBest(t *engine.Tick) error {
	if w.BestFile != "" && !t.Replaying {
		data, err := os.ReadFile(w.BestFile)
		if err == nil {
			w.Best, err = strconv.Atoi(strings.Trim(string(data), "\uFEFF \t\r\n"))
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot read the best score from %s: %w", w.BestFile, err)
		}
	}
	return engine.RecordSetting(t, "best score", &w.Best)
}

// saveBest keeps a score that beats the best. A replay is nobody's achievement, and saves nothing.
func (w *World) saveBest(t *engine.Tick) error {
	if w.Score <= w.Best {
		return nil
	}
	w.Best = w.Score
	if w.BestFile == "" || t.Replaying {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(w.BestFile), 0o777); err != nil {
		return err
	}
	draft := w.BestFile + ".new" // so that a crash cannot leave half a file
	if err := os.WriteFile(draft, fmt.Appendln(nil, w.Best), 0o666); err != nil {
		return err
	}
	return os.Rename(draft, w.BestFile)
}
