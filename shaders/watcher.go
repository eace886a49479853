package shaders

import (
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settle is how long a file must rest before it counts as saved: editors write in several steps.
const settle = 40 * time.Millisecond

// A Watcher tells which files have been saved.
type Watcher struct {
	notify  *fsnotify.Watcher
	mutex   sync.Mutex
	touched map[string]time.Time
	done    chan struct{}
}

// NewWatcher returns a watcher of nothing yet.
func NewWatcher() (*Watcher, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files for changes: %w", err)
	}
	w := &Watcher{notify: notify, touched: map[string]time.Time{}, done: make(chan struct{})}
	go w.listen()
	return w, nil
}

// Add watches every file in a folder. A watch on one file would end when an editor replaced it.
func (w *Watcher) Add(folder string) error {
	if err := w.notify.Add(folder); err != nil {
		return fmt.Errorf("cannot watch %s for changes: %w", folder, err)
	}
	return nil
}

func (w *Watcher) listen() {
	defer close(w.done)
	for {
		select {
		case event, open := <-w.notify.Events:
			if !open {
				return
			}
			if event.Op != fsnotify.Chmod {
				w.mutex.Lock()
				w.touched[filepath.Clean(event.Name)] = time.Now()
				w.mutex.Unlock()
			}
		case _, open := <-w.notify.Errors: // events were lost, and the next save makes up for them
			if !open {
				return
			}
		}
	}
}

// Saved returns the paths that have changed since the last call. It does not block.
func (w *Watcher) Saved() []string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	var paths []string
	for path, at := range w.touched {
		if time.Since(at) >= settle {
			paths = append(paths, path)
			delete(w.touched, path)
		}
	}
	return paths
}

// Close ends the watch.
func (w *Watcher) Close() {
	_ = w.notify.Close() // nothing is lost if it fails
	<-w.done
}
