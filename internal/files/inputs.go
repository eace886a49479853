package files

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// inputs is the assets that the program has read, so that it never writes over one.
var inputs = assetLog{read: map[asset][]fs.FileInfo{}, written: map[string]fs.FileInfo{}}

type assetLog struct {
	sync.Mutex
	read    map[asset][]fs.FileInfo // by size and, if they are not on disk, by name
	written map[string]fs.FileInfo  // what the program made itself is its own to replace
}

// An asset is what can be known of a file in any file system.
type asset struct {
	name string
	size int64
}

func (l *assetLog) noteRead(info fs.FileInfo) {
	l.Lock()
	defer l.Unlock()
	key := asset{size: info.Size()}
	if onDisk := os.SameFile(info, info); !onDisk {
		l.read[asset{info.Name(), info.Size()}] = nil
	} else if !containsFile(l.read[key], info) {
		l.read[key] = append(l.read[key], info)
	}
}

func (l *assetLog) noteWritten(path string) {
	l.Lock()
	defer l.Unlock()
	if info, err := os.Stat(path); err == nil {
		l.written[filepath.Base(path)] = info
	}
}

// has reports whether a file on disk was read, or is the source of an embedded one that was.
func (l *assetLog) has(info fs.FileInfo) bool {
	l.Lock()
	defer l.Unlock()
	if os.SameFile(l.written[info.Name()], info) {
		return false
	}
	_, embedded := l.read[asset{info.Name(), info.Size()}]
	return embedded || containsFile(l.read[asset{size: info.Size()}], info)
}

func containsFile(files []fs.FileInfo, info fs.FileInfo) bool {
	return slices.ContainsFunc(files, func(other fs.FileInfo) bool { return os.SameFile(other, info) })
}
