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
		best, err := readScore(w.BestFile)
		if err != nil {
			return fmt.Errorf("cannot read the best score from %s: %w", w.BestFile, err)
		}
		w.Best = best
	}
	return engine.RecordSetting(t, "best score", &w.Best)
}

// readScore returns zero if there is no such file yet.
func readScore(path string) (int, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	const padding = "\uFEFF \t\r\n" // an editor may add a byte order mark, or white space
	return strconv.Atoi(strings.Trim(string(data), padding))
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
