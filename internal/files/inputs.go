package files

import (
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// inputs is the assets that the program has read, so that it never writes over one.
var inputs = assetLog{
	onDisk:   map[int64][]fs.FileInfo{},
	embedded: map[int64]map[uint32]bool{},
	written:  map[string]fs.FileInfo{},
}

type assetLog struct {
	sync.Mutex
	onDisk   map[int64][]fs.FileInfo   // by size
	embedded map[int64]map[uint32]bool // by size and checksum, since their source on disk is not known
	written  map[string]fs.FileInfo    // what the program made itself is its own to replace
}

// NoteContent has [Kind.Write] leave alone any image that holds data, which the program got from
// elsewhere than [Read].
func NoteContent(data []byte) {
	if !PNG.Is(data) { // no other asset is of a kind that Takt writes
		return
	}
	size := int64(len(data))
	sum := crc32.ChecksumIEEE(data)

	inputs.Lock()
	defer inputs.Unlock()
	if inputs.embedded[size] == nil {
		inputs.embedded[size] = map[uint32]bool{}
	}
	inputs.embedded[size][sum] = true
}

// isOnDisk tells a file of the operating system from one that is embedded or in an archive.
func isOnDisk(info fs.FileInfo) bool { return os.SameFile(info, info) }

func (l *assetLog) noteOnDisk(info fs.FileInfo) {
	l.Lock()
	defer l.Unlock()
	if !containsFile(l.onDisk[info.Size()], info) {
		l.onDisk[info.Size()] = append(l.onDisk[info.Size()], info)
	}
}

func (l *assetLog) noteWritten(path string) {
	l.Lock()
	defer l.Unlock()
	if info, err := os.Stat(path); err == nil {
		l.written[filepath.Base(path)] = info
	}
}

// has reports whether a file was read, or is the source of an embedded one that was.
func (l *assetLog) has(path string, info fs.FileInfo) bool {
	l.Lock()
	defer l.Unlock()
	if os.SameFile(l.written[info.Name()], info) {
		return false
	}
	if sums := l.embedded[info.Size()]; sums != nil {
		if data, err := os.ReadFile(path); err == nil && sums[crc32.ChecksumIEEE(data)] {
			return true
		}
	}
	return containsFile(l.onDisk[info.Size()], info)
}

func containsFile(files []fs.FileInfo, info fs.FileInfo) bool {
	return slices.ContainsFunc(files, func(other fs.FileInfo) bool { return os.SameFile(other, info) })
}
