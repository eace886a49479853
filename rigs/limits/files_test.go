package limits_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A folder is for one test's files.
type folder struct {
	t    *testing.T
	root string
}

func newFolder(t *testing.T) folder { return folder{t: t, root: t.TempDir()} }

func (f folder) path(name string) string { return filepath.Join(f.root, name) }

func (f folder) write(name string, parts ...string) {
	check(f.t, os.WriteFile(f.path(name), []byte(strings.Join(parts, "")), 0o666))
}

// pad fills a file up with zeros, which take no room on most disks.
func (f folder) pad(name string, size int64) { check(f.t, os.Truncate(f.path(name), size)) }

func (f folder) writeGreyPNG(name string, side int) { f.write(name, string(greyPNG(side))) }

func greyPNG(side int) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, side, side))) // a buffer cannot fail
	return file.Bytes()
}

// numbered joins that many copies of a text, with # standing for the number of each.
func numbered(count int, text, separator string) string {
	copies := make([]string, count)
	for i := range copies {
		copies[i] = strings.ReplaceAll(text, "#", fmt.Sprint(i))
	}
	return strings.Join(copies, separator)
}

// shown returns the members of a glTF file for one mesh with those primitives, whose positions are that many zeros.
func shown(vertices, primitives string) string {
	return `"nodes":[{"mesh":0}],"meshes":[{"primitives":[` + primitives + `]}],` +
		`"accessors":[{"type":"VEC3","componentType":5126,"count":` + vertices + `}]`
}

// textured returns those for that many materials, each with such an image of its own.
func textured(count int, picture string) string {
	const material = `{"pbrMetallicRoughness":{"baseColorTexture":{"index":#}}}`
	return `"materials":[` + numbered(count, material, ",") + `],"textures":[` + numbered(count, `{"source":#}`, ",") +
		`],"images":[` + numbered(count, picture, ",") + `]`
}

// oggPages returns those that hold one packet of the stream with that serial number.
func oggPages(serial, packet []byte) (pages []byte) {
	const fullSegment, checksumAt = 255, 22
	sizes := append(bytes.Repeat([]byte{fullSegment}, len(packet)/fullSegment), byte(len(packet)%fullSegment))
	for segments := range slices.Chunk(sizes, 255) {
		length := fullSegment*(len(segments)-1) + int(segments[len(segments)-1])
		head := slices.Concat([]byte("OggS"), make([]byte, 10), serial, make([]byte, 8), []byte{byte(len(segments))})
		page := slices.Concat(head, segments, packet[:length])
		packet = packet[length:]

		mirrored := make([]byte, len(page))
		for i, b := range page {
			mirrored[i] = bits.Reverse8(b)
		}
		checksum := bits.Reverse32(^crc32.Update(^uint32(0), crc32.IEEETable, mirrored))
		binary.LittleEndian.PutUint32(page[checksumAt:], checksum)
		pages = append(pages, page...)
	}
	return pages
}

// oggWith returns a sound whose comments and setup, which fill its second page, have been through change.
func oggWith(t *testing.T, change func(comments, setup *[]byte)) string {
	const firstPageSize, serialAt, segmentsAt = 58, 14, 27
	file, err := os.ReadFile("../../audio/testdata/stereo-44100.ogg")
	check(t, err)
	second := file[firstPageSize:]
	segments := second[segmentsAt:][:second[segmentsAt-1]]
	rest := second[segmentsAt+len(segments):]

	var packets [2][]byte
	done := 0
	for _, size := range segments {
		packets[done] = append(packets[done], rest[:size]...)
		rest = rest[size:]
		if size < 255 {
			done++
		}
	}
	change(&packets[0], &packets[1])
	serial := file[serialAt:][:4]
	return string(slices.Concat(file[:firstPageSize], oggPages(serial, packets[0]), oggPages(serial, packets[1]), rest))
}
