package files

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/takt-engine/takt/internal/files/memory"
)

// Read returns the named asset of fsys, and refuses one of more than limit bytes. From then on,
// [Kind.Write] leaves that file alone.
func Read(fsys fs.FS, name string, limit int64) ([]byte, error) {
	file, err := Open(fsys, name, limit)
	if err != nil {
		return nil, err
	}
	data, err := file.readAll()
	if err == nil && !isOnDisk(file.info) {
		NoteContent(data)
	}
	return data, err
}

// ReadPath is Read for a path of the operating system, which stays free to be saved again.
func ReadPath(name string, limit int64) ([]byte, error) {
	file, err := OpenPath(name, limit)
	if err != nil {
		return nil, err
	}
	return file.readAll()
}

// OpenPath is [ReadPath] for a file that may be too large to hold at once. The caller closes it.
func OpenPath(name string, limit int64) (*Asset, error) {
	opened, err := os.Open(name)
	if err != nil {
		return nil, readError(name, err)
	}
	return checkOpened(opened, name, limit)
}

// An Asset is an open file whose size is within a limit.
type Asset struct {
	fs.File
	info  fs.FileInfo
	name  string
	limit int64
}

// Open is [Read] for an asset that may be too large to hold at once. The caller closes it.
func Open(fsys fs.FS, name string, limit int64) (*Asset, error) {
	if !reaches(fsys, path.Clean(name)) {
		return nil, fmt.Errorf("cannot read %s: it lies outside the file system it is loaded from", name)
	}
	opened, err := fsys.Open(path.Clean(name))
	if err != nil {
		return nil, readError(name, err)
	}
	file, err := checkOpened(opened, name, limit)
	if err == nil && isOnDisk(file.info) {
		inputs.noteOnDisk(file.info)
	}
	return file, err
}

// checkOpened closes a file that it refuses.
func checkOpened(file fs.File, name string, limit int64) (*Asset, error) {
	info, err := file.Stat()
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("it is a folder or a device, not a file")
	case info.Size() > limit:
		err = errTooLarge(limit)
	default:
		return &Asset{File: file, info: info, name: name, limit: limit}, nil
	}
	file.Close()
	return nil, readError(name, err)
}

// Size returns the file's length in bytes.
func (a *Asset) Size() int64 { return a.info.Size() }

// readAll reads the file, and closes it.
func (a *Asset) readAll() ([]byte, error) {
	defer a.Close()
	if err := memory.Take(int(a.Size())); err != nil {
		return nil, readError(a.name, err)
	}
	data := bytes.NewBuffer(make([]byte, 0, a.Size()+bytes.MinRead))
	// An embedded file is copied by code that cannot be preempted. In one piece, that could hold up
	// a collection, and with it the game.
	const pieceSize = 256 << 10
	var err error
	for err == nil && int64(data.Len()) <= a.limit {
		_, err = io.CopyN(data, a.File, pieceSize)
	}
	if !errors.Is(err, io.EOF) {
		return nil, readError(a.name, cmp.Or(err, errTooLarge(a.limit)))
	}
	return data.Bytes(), nil
}

func errTooLarge(limit int64) error {
	return fmt.Errorf("it is larger than the limit of %d MiB", limit>>20)
}

func readError(name string, err error) error {
	return fmt.Errorf("cannot read %s: %w", name, cause(err))
}

// Text returns a text file's bytes as UTF-8, as its byte order mark directs.
func Text(data []byte) ([]byte, error) {
	if err := memory.Take(len(data)); err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, err
}

// TextReader is [Text] for a file that is read a piece at a time. It fails with a [memory.Shortage] once there is
// no room to keep what it reads.
func TextReader(file io.Reader) io.Reader {
	buffered := bufio.NewReaderSize(countedReader{file: file}, bufferSize)
	return transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
}

type countedReader struct{ file io.Reader }

func (c countedReader) Read(piece []byte) (int, error) {
	count, err := c.file.Read(piece)
	return count, cmp.Or(memory.Take(count), err)
}

// Split turns a path of the operating system into a file system and a name in it.
func Split(name string) (fs.FS, string) {
	return os.DirFS(filepath.Dir(name)), filepath.Base(name)
}

// A skipped is any JSON value, and takes no memory.
type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }

// CheckArrays refuses a JSON object that has an array of more than limit elements among its own
// members, before decoding turns each few bytes of those into a large struct.
func CheckArrays(data []byte, limit int) error {
	var arrays map[string][]skipped
	if bytes.Count(data, []byte(",")) >= limit {
		_ = json.Unmarshal(data, &arrays) // what else is wrong is for the real decoding to say
	}
	for name, elements := range arrays {
		if len(elements) > limit {
			return fmt.Errorf("it has more than the limit of %d %q", limit, name)
		}
	}
	return nil
}
