package files

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Locate returns the folder on disk that fsys stands for, judging by one of its files, or "".
// Embedded files are looked for in each of the given folders, and then one level below.
func Locate(fsys fs.FS, name string, near ...string) string {
	name = path.Clean(name)
	if file, err := fsys.Open(name); err == nil {
		defer file.Close()
		if onDisk, ok := file.(*os.File); ok {
			near = []string{strings.TrimSuffix(filepath.Clean(onDisk.Name()), filepath.FromSlash(name))}
		}
	}
	for _, parent := range near {
		parent, _ = filepath.Abs(parent)
		folders := []string{parent}
		entries, _ := os.ReadDir(parent)
		for _, entry := range entries {
			folders = append(folders, filepath.Join(parent, entry.Name()))
		}
		for _, folder := range folders {
			if _, err := os.Stat(filepath.Join(folder, name)); err == nil {
				return folder
			}
		}
	}
	return ""
}

// Same reports whether two paths lead to one file that exists.
func Same(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}
