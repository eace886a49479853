package files

import (
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Fold makes names alike that a person would not tell apart: Windows ignores letter case, and macOS
// stores an accent apart from its letter.
func Fold(name string) string {
	return strings.ToLower(norm.NFKC.String(name))
}

// A Finder finds the file that a name meant on its author's machine.
type Finder struct {
	fsys     fs.FS
	listings map[string]map[string]string // of each folder: its names, by their folded form
}

// NewFinder returns one that looks in fsys.
func NewFinder(fsys fs.FS) *Finder {
	return &Finder{fsys: fsys, listings: map[string]map[string]string{}}
}

// Find returns a name in the file system. In each of the folders it tries the name as it is written, and
// then its last parts, down to the base name. It takes any letter case, as Windows does.
func (f *Finder) Find(written string, folders ...string) (name string, found bool) {
	const longestName, mostParts = 1024, 3
	if len(written) > longestName {
		return "", false
	}
	written = strings.ReplaceAll(strings.Trim(written, `"`), `\`, "/")
	var tries []string
	if !path.IsAbs(written) && !strings.Contains(written, ":") {
		tries = append(tries, written)
	}
	parts := strings.FieldsFunc(written, func(r rune) bool { return r == '/' || r == ':' })
	for count := min(len(parts), mostParts); count > 0; count-- {
		tries = append(tries, path.Join(parts[len(parts)-count:]...))
	}

	for _, try := range tries {
		for _, folder := range folders {
			name = f.matchCase(path.Join(folder, try))
			if info, err := fs.Stat(f.fsys, name); err == nil && !info.IsDir() {
				return name, true
			}
		}
	}
	return "", false
}

// matchCase returns a clean name as the file system spells it, or as it is if that has no such file.
func (f *Finder) matchCase(name string) string {
	if _, err := fs.Stat(f.fsys, name); err == nil {
		return name
	}
	matched := "."
	for part := range strings.SplitSeq(name, "/") {
		if _, err := fs.Stat(f.fsys, path.Join(matched, part)); err != nil {
			part = f.listing(matched)[Fold(part)]
		}
		if part == "" {
			return name
		}
		matched = path.Join(matched, part)
	}
	return matched
}

func (f *Finder) listing(folder string) map[string]string {
	if f.listings[folder] == nil {
		f.listings[folder] = map[string]string{}
		entries, _ := fs.ReadDir(f.fsys, folder) // one that cannot be listed has no match
		for _, entry := range entries {
			f.listings[folder][Fold(entry.Name())] = entry.Name()
		}
	}
	return f.listings[folder]
}
