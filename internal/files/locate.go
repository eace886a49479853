package files

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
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

// Same reports whether two paths lead to one file, which need not exist yet. "" leads to none.
func Same(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	a = followLinks(a)
	b = followLinks(b)
	sameName := filepath.Base(a) == filepath.Base(b)
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		sameName = strings.EqualFold(filepath.Base(a), filepath.Base(b))
	}
	return sameExisting(a, b) || sameName && sameExisting(filepath.Dir(a), filepath.Dir(b))
}

func sameExisting(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// followLinks returns where a write to path would land, even if nothing is there yet.
func followLinks(path string) string {
	const maxLinks = 40 // then it is a loop, which opening the file will report
	for range maxLinks {
		folder, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(folder); err == nil {
			path = filepath.Join(resolved, name)
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Dir(path) + string(filepath.Separator) + target
		}
		path = target
	}
	return path
}
