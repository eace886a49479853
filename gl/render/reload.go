package render

import (
	"path/filepath"
	"slices"
	"weak"

	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/shaders"
)

// A reloader loads images and shaders again when their files are saved. A nil one does nothing.
type reloader struct {
	watcher *shaders.Watcher
	known   map[weak.Pointer[tables.Files]]bool
	watched []watched
}

type watched struct {
	origin  weak.Pointer[tables.Files]
	paths   []string
	problem error
}

func newReloader() (*reloader, error) {
	watcher, err := shaders.NewWatcher()
	return &reloader{watcher: watcher, known: map[weak.Pointer[tables.Files]]bool{}}, err
}

func (r *reloader) watch(origin *tables.Files) {
	if r == nil || origin == nil || r.known[weak.Make(origin)] {
		return
	}
	if len(r.watched) == cap(r.watched) {
		r.forgetDropped()
	}
	w := watched{origin: weak.Make(origin)}
	r.follow(&w, origin)
	r.known[w.origin] = true
	r.watched = append(r.watched, w)
}

func (r *reloader) follow(w *watched, origin *tables.Files) {
	w.paths = origin.Paths()
	for _, path := range w.paths {
		if err := r.watcher.Add(filepath.Dir(path)); err != nil {
			w.problem = err
		}
	}
}

func (r *reloader) forgetDropped() {
	r.watched = slices.DeleteFunc(r.watched, func(w watched) bool {
		dropped := w.origin.Value() == nil
		if dropped {
			delete(r.known, w.origin)
		}
		return dropped
	})
}

// poll reports whether it has loaded anything again.
func (r *reloader) poll() (reloaded bool) {
	if r == nil {
		return false
	}
	saved := r.watcher.Saved()
	if len(saved) == 0 {
		return false
	}
	for i := range r.watched {
		w := &r.watched[i]
		// What failed is tried after any save: that may be the file that it could not include.
		isItsFile := func(path string) bool { return slices.Contains(w.paths, path) }
		affected := w.problem != nil || slices.ContainsFunc(saved, isItsFile)
		if origin := w.origin.Value(); affected && origin != nil {
			w.problem = origin.Reload()
			r.follow(w, origin)
			reloaded = true
		}
	}
	return reloaded
}

func (r *reloader) problem() error {
	for _, w := range r.watched {
		if w.problem != nil && w.origin.Value() != nil {
			return w.problem
		}
	}
	return nil
}

func (r *reloader) close() {
	if r != nil {
		r.watcher.Close()
	}
}
