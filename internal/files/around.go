package files

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Around is [Split] for a file that the user has chosen, and that may name others anywhere on its
// disk: a name in the file system may climb out of its folder, as ../textures/wall.png does.
func Around(name string) (fs.FS, string) {
	return openFolder(filepath.Dir(name)), filepath.Base(name)
}

// An openFolder is one on disk whose parents can be reached.
type openFolder string

func (f openFolder) Open(name string) (fs.File, error) {
	// The system climbs, and not filepath.Join: the parent of a link is that of where it leads.
	folder := string(f)
	for name == ".." || strings.HasPrefix(name, "../") {
		folder = strings.TrimSuffix(folder, string(filepath.Separator)) + string(filepath.Separator) + ".."
		name = path.Clean("." + name[len(".."):])
	}
	return os.DirFS(folder).Open(name)
}

// OnDisk returns the file system of the folder that fsys stands for. Names climb out of it if they do of that.
func OnDisk(fsys fs.FS, folder string) fs.FS {
	if _, isOpen := fsys.(openFolder); isOpen {
		return openFolder(folder)
	}
	return os.DirFS(folder)
}

// reaches reports whether a clean name lies within a file system.
func reaches(fsys fs.FS, name string) bool {
	_, isOpen := fsys.(openFolder)
	return isOpen || fs.ValidPath(name)
}
