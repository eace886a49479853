package files

import (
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
)

// Read returns the named asset of fsys, and refuses one of more than limit bytes. From then on,
// [Kind.Write] leaves that file alone.
func Read(fsys fs.FS, name string, limit int64) ([]byte, error) {
	if !fs.ValidPath(path.Clean(name)) {
		return nil, fmt.Errorf("cannot read %s: it lies outside the file system it is loaded from", name)
	}
	file, err := fsys.Open(path.Clean(name))
	data, info, err := readOpened(file, err, name, limit)
	if err == nil {
		inputs.noteRead(info, data)
	}
	return data, err
}

// ReadPath is Read for a path of the operating system, which stays free to be saved again.
func ReadPath(name string, limit int64) ([]byte, error) {
	file, err := os.Open(name)
	data, _, err := readOpened(file, err, name, limit)
	return data, err
}

func readOpened(file fs.File, err error, name string, limit int64) ([]byte, fs.FileInfo, error) {
	var info fs.FileInfo
	var data []byte
	if err == nil {
		defer file.Close()
		info, err = file.Stat()
	}
	if err == nil {
		data, err = readAll(file, info, limit)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read %s: %w", name, cause(err))
	}
	return data, info, nil
}

func readAll(file fs.File, info fs.FileInfo, limit int64) ([]byte, error) {
	tooLarge := fmt.Errorf("it is larger than the limit of %d MiB", limit>>20)
	switch {
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a folder or a device, not a file")
	case info.Size() > limit:
		return nil, tooLarge
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	// An embedded file is copied by code that cannot be preempted. In one piece, that could hold up
	// a collection, and with it the game.
	const pieceSize = 256 << 10
	var err error
	for err == nil && int64(data.Len()) <= limit {
		_, err = io.CopyN(data, file, pieceSize)
	}
	if !errors.Is(err, io.EOF) {
		return nil, cmp.Or(err, tooLarge)
	}
	return data.Bytes(), nil
}

// Text returns a text file's bytes as UTF-8, as its byte order mark directs.
func Text(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, err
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
