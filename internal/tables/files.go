package tables

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/takt-engine/takt/internal/devlink"
	"github.com/takt-engine/takt/internal/files"
)

// Files is where an image or a shader came from, so that it can be loaded again.
type Files struct {
	System fs.FS
	Names  []string
	Caller string // the source file that asked for them, beside which embedded files lie
	Load   func(fs.FS) error

	folder string
}

// Paths returns where the files are on disk, or nil if they cannot be found there. It is for whoever reloads
// them, and so tells takt watch that saving one needs no restart.
func (f *Files) Paths() []string {
	if f.folder == "" {
		f.folder = files.Locate(f.System, f.Names[0], filepath.Dir(f.Caller), ".")
	}
	if f.folder == "" {
		return nil
	}
	var paths []string
	for _, name := range f.Names {
		path := filepath.Join(f.folder, name)
		if _, err := os.Stat(filepath.Dir(path)); err == nil {
			paths = append(paths, path)
		}
	}
	devlink.NoteReloads(paths)
	return paths
}

// Reload reads the files at [Files.Paths] again. If that fails, nothing changes.
func (f *Files) Reload() error { return f.Load(files.OnDisk(f.System, f.folder)) }
