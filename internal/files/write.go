// Package files reads users' files within a limit and writes them whole or not at all.
package files

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Writable reports why Write would fail for path. It changes nothing.
func Writable(path string) error {
	temp, err := createBeside(path)
	if err != nil {
		return writeError(path, err)
	}
	return errors.Join(temp.Close(), os.Remove(temp.Name()))
}

// Write replaces path with what fill writes. On any failure the old file stays.
func Write(path string, fill func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	temp, err := createBeside(path)
	if err != nil {
		return writeError(path, err)
	}
	defer os.Remove(temp.Name())
	out := bufio.NewWriterSize(temp, 1<<16)
	if err = fill(out); err == nil {
		err = out.Flush()
	}
	if err = errors.Join(err, temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		return writeError(path, err)
	}
	return nil
}

func createBeside(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is a folder or a device: name a file")
	}
	name := filepath.Join(filepath.Dir(path), ".takt-"+rand.Text())
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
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

// WritePNG is Write for a picture.
func WritePNG(path string, picture image.Image) error {
	return Write(path, func(w io.Writer) error { return png.Encode(w, picture) })
}
