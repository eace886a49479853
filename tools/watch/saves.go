package watch

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/takt-engine/takt/shaders"
)

// saves tells which sources have changed. The system's events only prompt a new survey, which is compared with the
// last. So it does not matter how an editor saves, or whether a whole folder comes or goes.
type saves struct {
	watcher *shaders.Watcher
	sources sources
	last    survey
}

// follow changes the sources. It returns the files that have changed, which for those that are new to it means since
// that time.
func (s *saves) follow(next sources, since time.Time) ([]string, error) {
	s.sources = next
	before := s.last.files
	err := s.resurvey()

	var changed []string
	for name, info := range s.last.files {
		if old, known := before[name]; known && differ(old, info) || !known && info.ModTime().After(since) {
			changed = append(changed, name)
		}
	}
	return changed, err
}

// changed returns the files that have been saved, made or removed since the last call. It does not block.
func (s *saves) changed() ([]string, error) {
	touched := s.watcher.Saved()
	if len(touched) == 0 {
		return nil, nil
	}
	before := s.last.files
	err := s.resurvey()

	var changed []string
	for name, info := range s.last.files {
		if old, known := before[name]; !known || differ(old, info) {
			changed = append(changed, name)
		}
	}
	for name := range before {
		if _, exists := s.last.files[name]; !exists {
			changed = append(changed, name)
		}
	}
	return changed, err
}

// resurvey looks again once it watches a new folder, which may have been filled meanwhile.
func (s *saves) resurvey() error {
	for {
		watched := s.last.folders
		s.last = s.sources.survey()
		for _, folder := range slices.Sorted(maps.Keys(s.last.folders)) { // a folder that was replaced needs it anew
			if err := s.watcher.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		if maps.Equal(watched, s.last.folders) {
			return nil
		}
	}
}

func differ(a, b fs.FileInfo) bool {
	return !a.ModTime().Equal(b.ModTime()) || a.Size() != b.Size() || !os.SameFile(a, b)
}
