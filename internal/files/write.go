// Package files reads users' files within a limit, and holds the one rule for writing them: a file
// replaces only one of its own kind, only once it is whole, and never one that the run has read.
package files

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

const (
	headSize         = 4096 // how much of a file is read to tell its kind
	bufferSize       = 64 << 10
	writePermissions = 0o222
)

// A Kind is a type of file that Takt writes.
type Kind struct {
	Name string                 // with its article, as in "a recording"
	Is   func(head []byte) bool // given a file's first few thousand bytes
}

// PNG is the kind of screenshots and golden images.
var PNG = Kind{
	Name: "a PNG image",
	Is:   func(head []byte) bool { return bytes.HasPrefix(head, []byte("\x89PNG\r\n\x1a\n")) },
}

// WritePNG is [Kind.Write] for a picture.
func WritePNG(path string, picture image.Image) error {
	return PNG.Write(path, func(w io.Writer) error { return png.Encode(w, picture) })
}

// Check reports why [Kind.Write] would fail for path. It changes nothing.
func (k Kind) Check(path string) error {
	temp, err := k.prepare(followLinks(path))
	if err != nil {
		return writeError(path, err)
	}
	return errors.Join(temp.Close(), os.Remove(temp.Name()))
}

// Write replaces path with what fill writes, and keeps its mode. On any failure the old file stays.
func (k Kind) Write(path string, fill func(io.Writer) error) error {
	target := followLinks(path)
	temp, err := k.prepare(target)
	if err != nil {
		return writeError(path, err)
	}
	defer os.Remove(temp.Name())

	out := bufio.NewWriterSize(temp, bufferSize)
	if err := errors.Join(fill(out), out.Flush(), temp.Sync(), temp.Close()); err != nil {
		return writeError(path, err)
	}
	if err := os.Rename(temp.Name(), target); err != nil {
		return writeError(path, err)
	}
	inputs.noteWritten(target)
	return nil
}

// prepare returns an empty file beside path, if that may be replaced.
func (k Kind) prepare(path string) (*os.File, error) {
	old, err := os.Stat(path)
	if err == nil {
		err = k.checkOld(path, old)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".takt-%016x", rand.Uint64()))
	temp, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && old != nil {
		_ = temp.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	return temp, err
}

// checkOld reports why the file that is there must stay.
func (k Kind) checkOld(path string, old fs.FileInfo) error {
	switch {
	case !old.Mode().IsRegular():
		return errors.New("it is a folder or a device: name a file")
	case old.Mode().Perm()&writePermissions == 0:
		return errors.New("it is read-only: choose another name")
	case inputs.has(path, old):
		return errors.New("this run reads it, and will not overwrite it: choose another name")
	case isStream(os.Stdout, old) || isStream(os.Stderr, old):
		return errors.New("this run prints to it, and will not overwrite it: choose another name")
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0) // a rename would not ask for the right to write
	if err != nil {
		return err
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, headSize))
	if err == nil && len(head) > 0 && !k.Is(head) {
		return fmt.Errorf("it is not %s, and will not be overwritten: choose another name", k.Name)
	}
	return err
}

func isStream(stream *os.File, info fs.FileInfo) bool {
	own, err := stream.Stat()
	return err == nil && os.SameFile(own, info)
}

func writeError(path string, err error) error {
	return fmt.Errorf("cannot write %s: %w", path, cause(err))
}

// cause strips the operation and path from a file error, for a message that names them better.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
