package engine

import (
	"errors"

	"github.com/takt-engine/takt/input/recording"
)

// writers are the recordings that are being made of one run: the user's, and that of takt watch.
// With neither, it is nil.
type writers []*recording.Writer

// createWriters passes over paths that are empty. What it returns with an error must still be closed.
func createWriters(header recording.Header, paths ...string) (all writers, err error) {
	for _, path := range paths {
		if path == "" {
			continue
		}
		w, err := recording.Create(path, header)
		if err != nil {
			return all, err
		}
		all = append(all, w)
	}
	return all, nil
}

func (all writers) Write(t *recording.Tick) {
	for _, w := range all {
		w.Write(t)
	}
}

func (all writers) WriteSetting(s recording.Setting) {
	for _, w := range all {
		w.WriteSetting(s)
	}
}

func (all writers) WriteSums(sums []recording.Sum) {
	for _, w := range all {
		w.WriteSums(sums)
	}
}

func (all writers) Close() (err error) {
	for _, w := range all {
		err = errors.Join(err, w.Close())
	}
	return err
}
