package files_test

import (
	"bytes"
	"errors"
	"image"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/scene"
)

var memo = files.Kind{
	Name: "a memo",
	Is:   func(head []byte) bool { return bytes.HasPrefix(head, []byte("memo")) },
}

func writeMemo(path string) error {
	return memo.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, "memo 2")
		return err
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func content(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func TestOnlyAFileOfTheSameKindIsReplaced(t *testing.T) {
	for _, c := range []struct {
		old     string
		mode    fs.FileMode
		refusal string
	}{
		{old: "memo 1", mode: 0o600},
		{old: "memo 1", mode: 0o775},
		{old: "", mode: 0o640},
		{old: "my notes", mode: 0o644, refusal: "it is not a memo"},
		{old: "memo 1", mode: 0o444, refusal: "read-only"},
	} {
		folder := t.TempDir()
		path := filepath.Join(folder, "a b")
		must(t, os.WriteFile(path, []byte(c.old), c.mode))
		must(t, os.Chmod(path, c.mode))
		before, _ := os.Stat(path)

		want := "memo 2"
		for _, err := range []error{memo.Check(path), writeMemo(path)} {
			if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("%+v: %v", c, err)
			}
		}
		if c.refusal != "" {
			want = c.old
		}
		after, _ := os.Stat(path)
		left, _ := os.ReadDir(folder)
		if content(path) != want || after.Mode() != before.Mode() || len(left) != 1 {
			t.Errorf("%+v: it holds %q with mode %v, among %v", c, content(path), after.Mode(), left)
		}
	}
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	must(t, os.WriteFile(path, []byte("memo 1"), 0o666))
	err := memo.Write(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return errors.New("out of ink")
	})
	left, _ := os.ReadDir(filepath.Dir(path))
	if err == nil || content(path) != "memo 1" || len(left) != 1 {
		t.Errorf("%v, and it holds %q among %v", err, content(path), left)
	}
}

func TestAnImageThatWasReadIsNotReplaced(t *testing.T) {
	folder := t.TempDir()
	png := func(name string) []byte { return []byte("\x89PNG\r\n\x1a\n" + name[:1]) }
	for _, name := range []string{"loaded", "embedded", "decoded", "unused"} {
		must(t, os.WriteFile(filepath.Join(folder, name), png(name), 0o666))
	}
	must(t, os.Link(filepath.Join(folder, "loaded"), filepath.Join(folder, "alias")))
	write := func(name string) error {
		return files.WritePNG(filepath.Join(folder, name), image.NewGray(image.Rect(0, 0, 1, 1)))
	}
	must(t, write("own"))

	for name, fsys := range map[string]fs.FS{
		"loaded":   os.DirFS(folder),
		"own":      os.DirFS(folder),
		"embedded": fstest.MapFS{"embedded": {Data: png("embedded")}},
	} {
		_, err := files.Read(fsys, name, 100)
		must(t, err)
	}
	_, _ = scene.DecodeImage(png("decoded"))

	refusals := map[string]bool{
		"loaded":   true,
		"alias":    true,
		"embedded": true,
		"decoded":  true,
		"unused":   false,
		"own":      false,
	}
	for name, refused := range refusals {
		err := write(name)
		if (err != nil) != refused || refused && !strings.Contains(err.Error(), "this run reads it") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestALinkIsWrittenThroughAndKnownForItsTarget(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege")
	}
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("deep/er", 0o777))
	must(t, os.Symlink("deep/er", "near"))
	must(t, os.Symlink("../new", "near/link"))
	must(t, os.Symlink("loop", "loop"))

	others := map[string]bool{"near/link": true, "./deep/new": true, "near/../new": true, "new": false, "": false}
	for other, same := range others {
		if files.Same("deep/new", other) != same {
			t.Errorf("deep/new and %q: want %t", other, same)
		}
	}
	must(t, writeMemo("near/link"))
	if target, _ := os.Readlink("near/link"); content("deep/new") != "memo 2" || target != "../new" {
		t.Errorf("the link leads to %q, and the file holds %q", target, content("deep/new"))
	}
	if writeMemo("loop") == nil {
		t.Error("a link to itself was written")
	}
}
