// Package fonts gives tests the fonts that scripts/test installs, and makes others.
package fonts

import (
	"bytes"
	"encoding/binary"
	"os"
	"path"
	"runtime"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/gomedium"
)

// Folder is where Debian keeps fonts.
const Folder = "/usr/share/fonts"

// The files within it.
const (
	DejaVu     = "truetype/dejavu/DejaVuSans.ttf" // kerns, ligates, and has Hebrew and Arabic
	NotoSans   = "truetype/noto/NotoSans-Regular.ttf"
	NotoSerif  = "truetype/noto/NotoSerif-Italic.ttf"
	Devanagari = "truetype/noto/NotoSansDevanagari-Regular.ttf"
	Emoji      = "truetype/noto/NotoColorEmoji.ttf"
	Terminus   = "opentype/terminus/terminus-normal.otb"
	CJK        = "opentype/noto/NotoSansCJK-Regular.ttc" // too large to be installed for tests
)

// Read returns an installed font, or skips the test. In CI only CJK may be missing.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(path.Join(Folder, name))
	if err != nil && os.Getenv("CI") != "" && runtime.GOOS == "linux" && name != CJK {
		t.Fatal(err)
	}
	if err != nil {
		t.Skip(err)
	}
	return data
}

// File returns a file system that holds a font as font.ttf.
func File(data []byte) fstest.MapFS { return fstest.MapFS{"font.ttf": {Data: data}} }

// With returns Go Medium with tables added or replaced, or left out where they are nil.
func With(t testing.TB, changes map[string][]byte) []byte {
	t.Helper()
	loader, err := opentype.NewLoader(bytes.NewReader(gomedium.TTF))
	if err != nil {
		t.Fatal(err)
	}
	var all []opentype.Table
	for _, tag := range loader.Tables() {
		_, changed := changes[tag.String()]
		if !changed {
			content, _ := loader.RawTable(tag)
			all = append(all, opentype.Table{Tag: tag, Content: content})
		}
	}
	for name, content := range changes {
		if content != nil {
			all = append(all, opentype.Table{Tag: opentype.MustNewTag(name), Content: content})
		}
	}
	slices.SortFunc(all, func(a, b opentype.Table) int { return int(a.Tag) - int(b.Tag) })
	return opentype.WriteTTF(all)
}

// Words returns numbers as a font stores those of 16 bits.
func Words(values ...int) (data []byte) {
	for _, value := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(value))
	}
	return data
}
