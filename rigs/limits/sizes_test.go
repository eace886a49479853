package limits_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/takt-engine/takt/audio"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/gltf"
	"github.com/takt-engine/takt/scene/obj"
	"github.com/takt-engine/takt/shaders"
	"github.com/takt-engine/takt/tools/report"
)

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %.300v, want %q", err, want)
	}
}

func TestAJPEGHasALimitOnItsScans(t *testing.T) {
	var plain bytes.Buffer
	check(t, jpeg.Encode(&plain, image.NewGray(image.Rect(0, 0, 8, 8)), nil))
	head, _, _ := bytes.Cut(plain.Bytes(), []byte("\xff\xda"))
	head = bytes.Replace(head, []byte("\xff\xc0"), []byte("\xff\xc2"), 1) // now it is progressive
	scan := []byte("\xff\xda\x00\x08\x01\x01\x00\x00\x00\x00\x3f")        // of the first coefficient, which is zero
	decode := func(scans int) error {
		_, err := scene.DecodeImage(slices.Concat(head, bytes.Repeat(scan, scans), []byte("\xff\xd9")))
		return err
	}
	check(t, decode(256))
	wantError(t, decode(257), "limit of 256 scans")
}

func TestAShadersCommentsCountTowardsItsSize(t *testing.T) {
	f := newFolder(t)
	f.write("a.glsl", "//", strings.Repeat("x", 1<<10))
	f.write("b.glsl", "//", strings.Repeat("x", 4<<20-1<<10))
	f.write("main.frag", "#include \"a.glsl\"\n#include \"b.glsl\"\n")
	_, err := shaders.Load(os.DirFS(f.root), "main.frag")
	wantError(t, err, "b.glsl passes the limit of 4 MiB")
}

func TestTheNamesInAnOBJHaveLimits(t *testing.T) {
	load := func(keyword string, length int) error {
		f := newFolder(t)
		f.write("a.obj", "v 0 0 0\nmtllib a.mtl\n", keyword, " ", strings.Repeat("x", length))
		_, err := obj.Load(os.DirFS(f.root), "a.obj")
		return err
	}
	wantError(t, load("mtllib", 1<<20), "line 3: it has more than the limit of 1 MiB in the names")
	for _, keyword := range []string{"o", "g", "usemtl"} {
		check(t, load(keyword, 16<<10))
		wantError(t, load(keyword, 16<<10+1), "line 3: it has more than the limit of 16384 bytes in a name")
	}
}

func TestAModelCannotHaveTheSameBytesDecodedWithoutEnd(t *testing.T) {
	f := newFolder(t)
	f.writeGreyPNG("a.bin", 1)
	f.pad("a.bin", 1<<20)
	load := func(count int) error {
		f.write("a.gltf", `{"asset":{"version":"2.0"},`,
			shown("3", numbered(count, `{"attributes":{"POSITION":0},"material":#}`, ",")),
			`,"buffers":[{"uri":"a.bin"}],"bufferViews":[{"byteLength":1048576}],`,
			textured(count, `{"bufferView":0}`), `}`)
		_, err := gltf.Load(os.DirFS(f.root), "a.gltf")
		return err
	}
	check(t, load(100))
	wantError(t, load(200), "than the size of the model's files accounts for")
}

func TestOfAnOggsHeadersOnlyTheCommentsMayBeLarge(t *testing.T) {
	const firstSizesAt = 11 // of the first codebook: 16 bits of dimensions, and 24 of entries
	padding := make([]byte, 1<<20)
	load := func(change func(comments, setup *[]byte)) error {
		f := newFolder(t)
		f.write("a.ogg", oggWith(t, change))
		_, err := audio.Load(os.DirFS(f.root), "a.ogg")
		return err
	}
	check(t, load(func(comments, _ *[]byte) { *comments = append(*comments, padding...) }))
	wantError(t, load(func(_, setup *[]byte) { *setup = append(*setup, padding...) }), "limit of 1 MiB")
	for _, sizes := range []string{"\xff\xff\x00\x02\x00", "\x01\x00\x00\x00\x00"} {
		wantError(t, load(func(_, setup *[]byte) { copy((*setup)[firstSizesAt:], sizes) }), "codebooks")
	}
}

func TestOneLongNameIsNotPaidForInEachRow(t *testing.T) {
	const rows = 200
	long := strings.Repeat("é", 100_000)
	f := newFolder(t)
	for name, settings := range map[string]string{"a.json": "", "b.json": numbered(50*rows, `"#":"x"`, ",")} {
		f.write(name, `{"format":"takt-timing","version":1,"title":"`, long, `","settings":{`, settings, `},`,
			`"frames":[`, numbered(rows, `{"frame":#}`, ","), `],"summary":{`,
			`"worst":[{"span":"`, long, `","cause":"update"},`, numbered(999, `{"frame":#}`, ","), `],`,
			`"figures":{"`, long, `":{},`, numbered(rows, `"#":{}`, ","), `}}}`)
	}
	const most = 1000 * 8 * rows // a few cells of the longest that is shown, in each row

	for _, args := range [][]string{{f.path("a.json"), "-csv", f.path("a.csv")}, {f.path("a.json"), f.path("b.json")}} {
		var text strings.Builder
		check(t, report.Main(args, &text))
		if lines := strings.Count(text.String(), "\n"); text.Len() > most || lines > 3*rows {
			t.Errorf("%d bytes in %d lines are printed for %v", text.Len(), lines, args)
		}
	}
	table, err := os.ReadFile(f.path("a.csv"))
	if err != nil || len(table) > most {
		t.Errorf("the table has %d bytes: %v", len(table), err)
	}

	loaded, err := timing.Load(f.path("a.json"))
	check(t, err)
	if loaded.Title != long || len(loaded.Summary.Worst) != 1000 || loaded.Summary.Worst[0].Span != long {
		t.Error("the file is not opened whole")
	}
}
